/**
 * The screen's cells, and a parser for the few escape codes that the host sends: cursor moves,
 * true colour and effects, text sizing, the clipboard and the bell. Each frame comes whole.
 */

/**
 * @typedef {object} Style
 * @property {string} fg
 * @property {string} bg
 * @property {Set<number>} effects By their SGR codes.
 *
 * @typedef {object} Cell
 * @property {string} text Empty if the wide character to its left covers it.
 * @property {number} width
 * @property {Style} style
 */

export const EFFECT = { bold: 1, dim: 2, italic: 3, underline: 4, reverse: 7, strike: 9 };

/** @type {Style} */
const PLAIN = { fg: "rgb(238,240,244)", bg: "rgb(34,40,54)", effects: new Set() };
/** @type {Cell} */
const BLANK = { text: " ", width: 1, style: PLAIN };

const CSI = String.raw`\x1b\[([?\d;]*)([a-zA-Z])`;
const OSC = String.raw`\x1b\](\d+);([^;\x07]*);([^\x07]*)\x07`;
const TOKEN = new RegExp(String.raw`${CSI}|${OSC}|([^\0-\x1f]+)|(\x07)`, "g");

export class Grid {
  /** @type {Cell[][]} */
  rows = [];
  /** @type {Set<number>} */
  changedRows = new Set();
  onBell = () => {};
  /** @type {(text: string) => void} */
  onCopy = () => {};
  #x = 0;
  #y = 0;
  #style = PLAIN;

  /**
   * What fits is kept, to be seen until the host's next frame.
   * @param {number} columns
   * @param {number} rows
   */
  resize(columns, rows) {
    this.rows = Array.from({ length: rows }, (_row, y) =>
      Array.from({ length: columns }, (_cell, x) => this.rows[y]?.[x] ?? BLANK),
    );
    this.changedRows = new Set(this.rows.keys());
  }

  /** @param {string} frame */
  write(frame) {
    for (const [, numbers, command, osc, option, payload, text, bell] of frame.matchAll(TOKEN)) {
      if (text) {
        for (const character of text) this.#put(character, 1);
      } else if (command === "H") {
        [this.#y, this.#x] = numbers.split(";").map((number) => Number(number) - 1);
      } else if (command === "m") {
        this.#style = restyled(this.#style, numbers.split(";").map(Number));
      } else if (osc === "66") {
        this.#put(payload, Number(option.slice("w=".length)));
      } else if (osc === "52") {
        const bytes = Uint8Array.from(atob(payload), (byte) => byte.charCodeAt(0));
        this.onCopy(new TextDecoder().decode(bytes));
      } else if (bell) {
        this.onBell();
      }
    }
  }

  /**
   * @param {string} text
   * @param {number} width
   */
  #put(text, width) {
    const [row, x, style] = [this.rows[this.#y], this.#x, this.#style];
    this.#x += width;
    if (!row || x + width > row.length) return;
    // Half of a wide character cannot stay.
    if (x > 0 && !row[x].text) row[x - 1] = { ...row[x - 1], text: " ", width: 1 };
    if (row[x + width]?.text === "") row[x + width] = { ...row[x + width], text: " ", width: 1 };
    row[x] = { text, width, style };
    row.fill({ text: "", width: 0, style }, x + 1, x + width);
    this.changedRows.add(this.#y);
  }
}

/**
 * @param {Style} style
 * @param {number[]} codes
 * @returns {Style}
 */
function restyled(style, codes) {
  let next = { ...style };
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index];
    if (code === 0) {
      next = { ...PLAIN };
    } else if (code === 38 || code === 48) {
      const isExact = codes[index + 1] === 2;
      if (isExact) next[code === 38 ? "fg" : "bg"] = `rgb(${codes.slice(index + 2, index + 5)})`;
      index += isExact ? 4 : 2;
    } else {
      next.effects = new Set([...next.effects, code]);
    }
  }
  return next;
}
