// Blocks, shades and box lines, drawn as shapes in whole device pixels. A font's own leave seams between
// cells at most sizes.

/** @typedef {(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number) => void} Shape */

/** @param {number} width A cell's. */
const hairline = (width) => Math.max(1, Math.round(width / 9));

/** The part of a cell between two heights, each from 0 to 1. @type {(from: number, to: number) => Shape} */
const band = (from, to) => (pen, x, y, width, height) => {
  const top = Math.round(from * height);
  pen.fillRect(x, y + top, width, Math.round(to * height) - top);
};

/** @type {(share: number) => Shape} */
const shade = (share) => (pen, x, y, width, height) => {
  pen.globalAlpha = share;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
};

/** Arms from the middle of a cell, named by compass point. @type {(arms: string, weight: number) => Shape} */
const lines = (arms, weight) => (pen, x, y, width, height) => {
  const thick = weight * hairline(width);
  const [left, top] = [(width - thick) >> 1, (height - thick) >> 1];
  if (arms.includes("n")) pen.fillRect(x + left, y, thick, top + thick);
  if (arms.includes("s")) pen.fillRect(x + left, y + top, thick, height - top);
  if (arms.includes("w")) pen.fillRect(x, y + top, left + thick, thick);
  if (arms.includes("e")) pen.fillRect(x + left, y + top, width - left, thick);
};

/** @type {(arms: string) => Shape} */
const doubled = (arms) => (pen, x, y, width, height) => {
  const thick = hairline(width);
  const [east, south] = [arms.includes("e") ? 1 : -1, arms.includes("s") ? 1 : -1];
  for (const side of [-thick, thick]) {
    const [left, top] = [((width - thick) >> 1) + east * side, ((height - thick) >> 1) + south * side];
    if (arms === "ew") pen.fillRect(x, y + top, width, thick);
    else if (arms === "ns") pen.fillRect(x + left, y, thick, height);
    else {
      pen.fillRect(east > 0 ? x + left : x, y + top, east > 0 ? width - left : left + thick, thick);
      pen.fillRect(x + left, south > 0 ? y + top : y, thick, south > 0 ? height - top : top + thick);
    }
  }
};

/** @type {(arms: string) => Shape} */
const rounded = (arms) => (pen, x, y, width, height) => {
  const thick = hairline(width);
  const [middleX, middleY] = [
    x + ((width - thick) >> 1) + thick / 2,
    y + ((height - thick) >> 1) + thick / 2,
  ];
  const [endX, endY] = [arms.includes("e") ? x + width : x, arms.includes("s") ? y + height : y];
  pen.lineWidth = thick;
  pen.strokeStyle = pen.fillStyle;
  pen.beginPath();
  pen.moveTo(middleX, endY);
  pen.arcTo(middleX, middleY, endX, middleY, Math.abs(endX - middleX));
  pen.lineTo(endX, middleY);
  pen.stroke();
};

/** @type {(isAcross: boolean) => Shape} */
const dashed = (isAcross) => (pen, x, y, width, height) => {
  const thick = hairline(width);
  const length = isAcross ? width : height;
  for (const half of [0, length >> 1]) {
    const [start, dash] = [half + Math.round(length / 10), Math.round(length * 0.3)];
    if (isAcross) pen.fillRect(x + start, y + ((height - thick) >> 1), dash, thick);
    else pen.fillRect(x + ((width - thick) >> 1), y + start, thick, dash);
  }
};

/** The treasure's symbol, which the font lacks. @type {Shape} */
const coins = (pen, x, y, width, height) => {
  for (const level of [0.36, 0.52, 0.68]) {
    pen.beginPath();
    pen.ellipse(x + width / 2, y + level * height, width * 0.48, height * 0.075, 0, 0, 2 * Math.PI);
    pen.fill();
  }
};

const ARMS = ["ew", "ns", "es", "sw", "en", "nw", "ens", "nsw", "esw", "enw", "ensw"];

/** @type {(symbols: string, shape: (n: number) => Shape) => [string, Shape][]} */
const series = (symbols, shape) => Array.from(symbols, (symbol, n) => [symbol, shape(n)]);

export const SHAPES = new Map([
  ...series("▁▂▃▄▅▆▇█", (n) => band((7 - n) / 8, 1)),
  ...series("▀", () => band(0, 0.5)),
  ...series("░▒▓", (n) => shade([0.22, 0.45, 0.7][n])),
  ...series("─│┌┐└┘├┤┬┴┼", (n) => lines(ARMS[n], 1)),
  ...series("━┃┏┓┗┛┣┫┳┻╋", (n) => lines(ARMS[n], 2)),
  ...series("═║╔╗╚╝", (n) => doubled(ARMS[n])),
  ...series("╭╮╰╯", (n) => rounded(ARMS[n + 2])),
  ...series("╌╎", (n) => dashed(n === 0)),
  ...series("⛃", () => coins),
]);
