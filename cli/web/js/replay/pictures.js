// Shows one of the pictures that cli/screen/share/pictures.py drew, at the size that fits.

import { Painter } from "../painter.js";

/** @typedef {import("../painter.js").Paint} Paint */
/** @typedef {import("../painter.js").Run} Run */
/** @typedef {[skip: number, paint: number, cells: string | string[]]} Change */
/** @typedef {{size: [columns: number, rows: number], pictures: Change[][]}} Layout */
/**
 * @typedef {object} Recording
 * @property {Layout[]} layouts The widest first.
 * @property {[dark: Paint, light: Paint][]} paints
 * @property {number[]} fights The steps that have one.
 * @property {string[][]} words The board after each step, in sentences.
 */

/** In CSS pixels. The least holds type of 12 pixels. */
const CELL_WIDTHS = { least: 7.2, most: 14 };

export class BoardView {
  /** @param {HTMLCanvasElement} canvas @param {Recording} recording */
  constructor(canvas, { layouts, paints }) {
    this.painter = new Painter(canvas);
    this.layouts = layouts;
    this.layout = layouts[0];
    this.paints = paints;
  }

  /**
   * Takes the largest layout that can be read in so many CSS pixels. If none is low enough, the page scrolls.
   * @param {number} width @param {number} height
   */
  fit(width, height) {
    const { layouts, painter } = this;
    const { least, most } = CELL_WIDTHS;
    const narrowEnough = layouts.filter(({ size }) => size[0] * least <= width);
    const lowest = Math.min(...narrowEnough.map(({ size }) => size[1]));
    const rowsAllowed = Math.max(lowest, height / least / 2);
    this.layout = narrowEnough.find(({ size }) => size[1] <= rowsAllowed) ?? layouts[layouts.length - 1];
    const [columns, rows] = this.layout.size;
    const ratio = devicePixelRatio;
    const wanted = Math.max(Math.ceil(least * ratio), Math.min(most, height / rows / 2) * ratio);
    const cell = Math.max(3, Math.floor(Math.min(wanted, (width / columns) * ratio)));
    painter.resize(columns * cell, rows * 2 * cell, cell, 2 * cell);
    painter.canvas.style.width = `${(columns * cell) / ratio}px`;
  }

  /** @param {number} n @param {boolean} isLight */
  show(n, isLight) {
    const paints = this.paints.map((looks) => looks[Number(isLight)]);
    this.painter.paint({ size: this.layout.size, paints, rows: rowsOf(this.layout, n) });
  }
}

/** @param {Layout} layout @param {number} n @returns {[number, Run[]][]} */
function rowsOf({ size: [columns, rows], pictures }, n) {
  const cells = Array(columns * rows).fill(" ");
  const paints = Array(columns * rows).fill(0);
  for (const changes of pictures.slice(0, n + 1)) {
    let at = 0;
    for (const [skip, paint, run] of changes) {
      at += skip;
      for (const cell of run) [cells[at], paints[at++]] = [cell, paint];
    }
  }
  return Array.from({ length: rows }, (_, y) => {
    /** @type {[number, string[]][]} */
    const runs = [];
    for (let at = y * columns; at < (y + 1) * columns; at++) {
      if (runs.at(-1)?.[0] !== paints[at]) runs.push([paints[at], []]);
      runs[runs.length - 1][1].push(cells[at]);
    }
    return [y, runs];
  });
}
