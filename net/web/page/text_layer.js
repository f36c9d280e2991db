/** The invisible copy of the screen's text over the canvas, which can be selected and has links. */

/** @import { Cell } from "./grid.js" */
/** @import { Layout } from "./layout.js" */

import { withLinks } from "./links.js";
import { isShape } from "./shapes.js";

const MARGIN = 4; // cells at most, between the end of a line of text and the screen's edge

export class TextLayer {
  #element;
  #cellWidth = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * @param {Layout} layout
   * @param {{ fontSize: number, advance: number }} font In the device's pixels.
   */
  resize({ rows, cellWidth, cellHeight, pixelRatio }, { fontSize, advance }) {
    const { style } = this.#element;
    this.#cellWidth = cellWidth / pixelRatio;
    style.setProperty("--row", `${cellHeight / pixelRatio}px`);
    style.fontSize = `${fontSize / pixelRatio}px`;
    style.letterSpacing = `${(cellWidth - advance) / pixelRatio}px`;
    const lines = Array.from({ length: rows }, () => document.createElement("div"));
    this.#element.replaceChildren(...lines);
  }

  /**
   * @param {number} y
   * @param {Cell[]} cells
   */
  showRow(y, cells) {
    const line = this.#element.children[y];
    const texts = cells.map(({ text }) => (isShape(text) ? " " : text));
    if (line.textContent === texts.join("")) return; // so a selection outlasts a change of colour
    // Each run of ASCII, and each other character, is boxed at its width in cells.
    /** @type {HTMLElement[]} */
    const boxes = [];
    let start = 0;
    texts.forEach((text, x) => {
      const next = texts[x + 1];
      if (next === "" || (isAscii(text) && isAscii(next))) return;
      const box = document.createElement("span");
      box.style.width = `${(x + 1 - start) * this.#cellWidth}px`;
      box.append(...withLinks(texts.slice(start, x + 1).join(""), (link) => this.#unwrap(link, y)));
      boxes.push(box);
      start = x + 1;
    });
    line.replaceChildren(...boxes);
  }

  /**
   * A link that reaches the screen's edge goes on in the next row, if that is one word.
   * @param {string} start
   * @param {number} y
   * @returns {string}
   */
  #unwrap(start, y) {
    const [row, next] = [y, y + 1].map((each) => this.#element.children[each]?.textContent ?? "");
    const isAtEdge = row.length - row.lastIndexOf(start) - start.length <= MARGIN;
    const rest = next.trim();
    return isAtEdge && /^[\w.:/#-]+$/.test(rest) ? start + this.#unwrap(rest, y + 1) : start;
  }
}

/** @param {string | undefined} text */
function isAscii(text) {
  return text?.length === 1 && text < "\x7f";
}
