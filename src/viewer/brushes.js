// Small drawing steps that the board's layers share.

const FONT = getComputedStyle(document.body).fontFamily;

/**
 * The pen of a new canvas that is drawn once and then copied to the board.
 * @param {number} width
 * @param {number} height
 */
export function offscreenPen(width, height) {
  return penOf(Object.assign(document.createElement("canvas"), { width, height }));
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** @type {(pen: Pen, centre: Pixel, radius: number, fill: string | CanvasGradient) => void} */
export function disc(pen, [x, y], radius, fill) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/** @type {(pen: Pen, centre: Pixel, radius: number, width: number, colour: string) => void} */
export function ring(pen, [x, y], radius, width, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** @type {(pen: Pen, from: Pixel, to: Pixel, width: number, colour: string) => void} */
function stroke(pen, from, to, width, colour) {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.strokeStyle = colour;
  pen.stroke();
}

/** @type {(pen: Pen, centre: Pixel, reach: number, width: number, colour: string) => void} */
export function cross(pen, [x, y], reach, width, colour) {
  stroke(pen, [x - reach, y - reach], [x + reach, y + reach], width, colour);
  stroke(pen, [x - reach, y + reach], [x + reach, y - reach], width, colour);
}

/** @type {(pen: Pen, centre: Pixel, radius: number, sides: number, width: number, colour: string) => void} */
export function polygon(pen, [x, y], radius, sides, width, colour) {
  pen.beginPath();
  for (let corner = 0; corner < sides; corner++) {
    // Half a step round from straight down, so that it stands on a side.
    const angle = (Math.PI * (2 * corner + 1)) / sides;
    pen.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
  }
  pen.closePath();
  pen.lineWidth = width;
  pen.lineJoin = "round";
  pen.strokeStyle = colour;
  pen.stroke();
}

/** @type {(pen: Pen, centre: Pixel, text: string, size: number, colour: string) => void} */
export function label(pen, [x, y], text, size, colour) {
  pen.font = `600 ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = colour;
  // Digits and capitals stand about 0.72 em above the baseline.
  pen.fillText(text, x, y + 0.36 * size);
}

/**
 * @param {CanvasGradient} gradient
 * @param {Record<number, string>} stops Colours by their place, from 0 to 1.
 */
export function blend(gradient, stops) {
  for (const [place, colour] of Object.entries(stops)) gradient.addColorStop(Number(place), colour);
  return gradient;
}
