// The shape of a language's tables.

type Words = typeof import("./en.js").en;

/** A wording for each case of `Cases`, by the value of its `Tag`. */
type Wordings<Cases extends Record<Tag, string>, Tag extends string, More = unknown> = {
  [Code in Cases[Tag]]: (given: Cases & Record<Tag, Code> & More, text: Words) => string;
};

interface FaultWords {
  atLine(line: number, text: string): string;
  notOpened(cause: string): string;
  cannotHold(format: Api.Format, what: string): string;
  refusals: Wordings<Exclude<PageRefusal, { kind: "file" }>, "kind">;
  records: Wordings<Api.RecordFault, "code">;
  /** `because` is the oddity's fault, in words. */
  oddities: Wordings<Api.FileOddity, "code", { because: string }>;
  losses: Record<Api.FormatLoss | PageLoss, string>;
}
