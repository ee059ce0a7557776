// The second half of a double click must not reach what the first has put under the pointer.

const DOUBLE_CLICK_MILLIS = 500;
const DOUBLE_CLICK_PIXELS = 8;

/** @type {{ control: Element | null, event: MouseEvent } | undefined} */
let last;

/** @param {MouseEvent} event */
function guard(event) {
  // A click by key or by script has no count.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const control = event.target.closest("button, label, select, canvas, [role=option]");
  const isSecond =
    last &&
    event.timeStamp - last.event.timeStamp < DOUBLE_CLICK_MILLIS &&
    Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE_CLICK_PIXELS;
  if (isSecond && control !== last?.control) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { control, event };
  }
}

export const guardDoubleClicks = () => document.addEventListener("click", guard, { capture: true });
