/** Paints rows of cells on the canvas. */

/** @import { Cell, Style } from "./grid.js" */
/** @import { Layout } from "./layout.js" */

import { EFFECT } from "./grid.js";
import { drawShape, isShape } from "./shapes.js";

const LINE_HEIGHT = 1.17; // of a monospaced font, in ems
const OVERHANG = 1.15; // how much wider than its cells a symbol may be before it is shrunk
const AS_TEXT = "\ufe0e"; // or a phone would draw a heart or an arrow as a coloured emoji

export class Painter {
  fontSize = 0; // in the device's pixels
  advance = 0; // of one letter
  #context;
  #family;
  #width = 0;
  #height = 0;
  #baseline = 0;
  #font = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} family
   */
  constructor(canvas, family) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.#context = context;
    this.#family = family;
  }

  /** @param {Layout} layout */
  resize({ columns, rows, cellWidth, cellHeight }) {
    const context = this.#context;
    [context.canvas.width, context.canvas.height] = [columns * cellWidth, rows * cellHeight];
    [this.#width, this.#height] = [cellWidth, cellHeight];
    context.font = this.#font = `100px ${this.#family}`;
    context.textAlign = "center";
    const letter = context.measureText("H");
    const scale = Math.min(cellWidth / letter.width, cellHeight / LINE_HEIGHT / 100);
    [this.fontSize, this.advance] = [100 * scale, letter.width * scale];
    this.#baseline = Math.round((cellHeight + letter.actualBoundingBoxAscent * scale) / 2);
  }

  /**
   * @param {number} y
   * @param {Cell[]} cells
   */
  paintRow(y, cells) {
    const context = this.#context;
    const font = this.#font;
    context.save();
    context.translate(0, y * this.#height);
    context.beginPath();
    context.rect(0, 0, context.canvas.width, this.#height);
    context.clip();
    // All the backgrounds go first, since a glyph may lean into the next cell.
    let start = 0;
    cells.forEach(({ style }, x) => {
      if (cells[x + 1]?.style === style) return;
      context.fillStyle = coloursOf(style).bg;
      context.fillRect(start * this.#width, 0, (x + 1 - start) * this.#width, this.#height);
      start = x + 1;
    });
    cells.forEach((cell, x) => {
      if (cell.text !== " " || cell.style.effects.size) this.#paintCell(x * this.#width, cell);
    });
    context.restore();
    this.#font = font;
  }

  /**
   * @param {number} left
   * @param {Cell} cell
   */
  #paintCell(left, { text, width: cells, style }) {
    const context = this.#context;
    const [width, height, { fg, bg }] = [cells * this.#width, this.#height, coloursOf(style)];
    const rule = Math.ceil(height / 20);
    context.fillStyle = fg;
    context.globalAlpha = style.effects.has(EFFECT.dim) ? 0.6 : 1;
    if (style.effects.has(EFFECT.underline)) {
      context.fillRect(left, this.#baseline + rule, width, rule);
    }
    if (style.effects.has(EFFECT.strike)) context.fillRect(left, height >> 1, width, rule);
    if (isShape(text)) {
      context.translate(left, 0);
      drawShape({ context, width, height, background: bg }, text);
      context.translate(-left, 0);
    } else if (text.trim()) {
      this.#paintGlyph(left + width / 2, text, width, style);
    }
  }

  /**
   * @param {number} middle
   * @param {string} text
   * @param {number} width
   * @param {Style} style
   */
  #paintGlyph(middle, text, width, style) {
    const context = this.#context;
    const slant = style.effects.has(EFFECT.italic) ? "italic " : "";
    const weight = style.effects.has(EFFECT.bold) ? "bold " : "";
    const font = `${slant}${weight}${this.fontSize}px ${this.#family}`;
    if (font !== this.#font) context.font = this.#font = font;
    if (text.length === 1 && text < "\x7f") {
      context.fillText(text, middle, this.#baseline);
      return;
    }
    // It may come from a fallback font, of any width.
    const glyph = width === this.#width && /^\p{Emoji}$/u.test(text) ? text + AS_TEXT : text;
    const scale = Math.min(1, (width * OVERHANG) / context.measureText(glyph).width);
    context.save();
    context.translate(middle, this.#height / 2);
    context.scale(scale, scale);
    context.fillText(glyph, 0, this.#baseline - this.#height / 2);
    context.restore();
  }
}

/** @param {Style} style */
function coloursOf(style) {
  return style.effects.has(EFFECT.reverse) ? { fg: style.bg, bg: style.fg } : style;
}
