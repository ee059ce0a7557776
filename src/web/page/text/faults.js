// Puts refusals, warnings and losses, which arrive as codes, into the page's language.

import { named } from "../rows.js";
import { state } from "../state.js";
import { enFaults } from "./en-faults.js";
import { words } from "./index.js";
import { zhFaults } from "./zh-faults.js";

const faults = () => (state.language === "zh" ? zhFaults : enFaults);

/**
 * Each wording takes only the case of its own code, which the types cannot follow through a lookup.
 * @type {(wordings: Record<string, (given: any, text: Words) => string>, code: string, given: object) => string}
 */
const word = (wordings, code, given) => wordings[code](given, words());

/** @param {Api.RecordFault} fault */
const describeFault = (fault) => word(faults().records, fault.code, fault);

/** @type {(line: number | null, text: string) => string} */
const atLine = (line, text) => (line ? faults().atLine(line, text) : text);

/** @param {Api.ReadWarning} warning */
export function describeOddity({ line, cause }) {
  const because = "fault" in cause ? describeFault(cause.fault) : "";
  return atLine(line, word(faults().oddities, cause.code, { ...cause, because }));
}

/** @param {PageRefusal} refusal */
export function describeRefusal(refusal) {
  if (refusal.kind === "file") {
    return faults().notOpened(atLine(refusal.fault.line, describeFault(refusal.fault.cause)));
  }
  const point = "point" in refusal && state.view ? { point: named(refusal.point) } : {};
  return word(faults().refusals, refusal.kind, { ...refusal, ...point });
}

/** @type {(format: Api.Format, loss: Api.FormatLoss | PageLoss) => string} */
export const describeLoss = (format, loss) => faults().cannotHold(format, faults().losses[loss]);
