/** The game's full screen: it fits the grid to the window, paints it, and takes input. */

/** @import { Field } from "./messages" */
/** @import { Connection } from "./connection.js" */

import { ringBell } from "./attention.js";
import { element, isTouchScreen } from "./dom.js";
import { Grid } from "./grid.js";
import { KEYS, listenToKeyboard } from "./keyboard.js";
import { layoutFor } from "./layout.js";
import { copy } from "./links.js";
import { Painter } from "./painter.js";
import { listenToPointer } from "./pointer.js";
import { SoftKeyboard } from "./soft_keyboard.js";
import { TextLayer } from "./text_layer.js";

export class BoardView {
  layout = layoutFor(0, 0, 1, 1);
  #area = element("board", HTMLElement);
  #screen = element("screen", HTMLElement);
  #inputMethod = element("input-method", HTMLTextAreaElement);
  #grid = new Grid();
  #textLayer = new TextLayer(element("text", HTMLElement));
  #painter = new Painter(
    element("canvas", HTMLCanvasElement),
    getComputedStyle(element("text", HTMLElement)).fontFamily,
  );
  #connection;
  #softKeyboard;
  #zoom;
  /** @type {Field | undefined} */
  #field;
  #frame = 0;
  #theme = "";

  /**
   * @param {Connection} connection
   * @param {() => number} zoom
   */
  constructor(connection, zoom) {
    const send = (/** @type {string} */ input) => connection.type(input);
    this.#connection = connection;
    this.#zoom = zoom;
    this.#softKeyboard = new SoftKeyboard(send);
    this.#grid.onBell = ringBell;
    this.#grid.onCopy = copy;
    listenToKeyboard(send, () => this.#area.clientHeight > 0);
    listenToPointer(this.#screen, {
      send,
      cellAt: (event) => this.#cellAt(event),
      rowHeight: () => this.layout.cellHeight / this.layout.pixelRatio,
      clicked: (x, y, isTouch) => {
        if (isTouch && isTouchScreen()) this.#softKeyboard.tap(x, y);
        else this.focus();
      },
    });
    for (const key of element("keys", HTMLElement).querySelectorAll("[data-key]")) {
      key.addEventListener("click", () => {
        this.#softKeyboard.close(); // its box would no longer match the field
        send(KEYS[key.getAttribute("data-key") ?? ""]);
      });
    }
    new ResizeObserver(() => this.fit()).observe(this.#area);
    addEventListener("resize", () => this.fit()); // also on moving to a screen of finer pixels
    element("composed", HTMLElement).addEventListener("blur", () => setTimeout(() => this.fit()));
  }

  /** @param {string} frame */
  write(frame) {
    this.#grid.write(frame);
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#paint());
  }

  /** @param {Field | undefined} field */
  showField(field) {
    this.#field = field;
    if (isTouchScreen()) this.#softKeyboard.follow(field);
    else if (!document.querySelector("dialog[open]")) this.focus();
  }

  /** Give the keyboard to the game. An input method is on only while there is a field for it. */
  focus() {
    const [field, { style }] = [this.#field, this.#inputMethod];
    if (field && !isTouchScreen()) {
      const { cellWidth, cellHeight, pixelRatio } = this.layout;
      style.left = `${this.#screen.offsetLeft + (field.x * cellWidth) / pixelRatio}px`;
      style.top = `${this.#screen.offsetTop + (field.y * cellHeight) / pixelRatio}px`;
      this.#inputMethod.focus({ preventScroll: true });
    } else if (document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    }
  }

  fit() {
    const { width, height } = this.#area.getBoundingClientRect();
    const layout = layoutFor(width, height, devicePixelRatio, this.#zoom());
    const { columns, rows, cellWidth, cellHeight, pixelRatio } = layout;
    // Some phones shrink the window for their keyboard, which would leave the text too small.
    const isSqueezed =
      this.#softKeyboard.isOpen && rows * cellHeight < this.#screen.offsetHeight * pixelRatio;
    if (!height || isSqueezed) return;
    const px = (/** @type {number} */ pixels) => `${Math.floor(pixels) / pixelRatio}px`;
    Object.assign(this.#screen.style, {
      width: px(columns * cellWidth),
      height: px(rows * cellHeight),
      left: px((width * pixelRatio - columns * cellWidth) / 2),
      top: px((height * pixelRatio - rows * cellHeight) / 2),
    });
    if (JSON.stringify(layout) === JSON.stringify(this.layout)) return;
    this.layout = layout;
    this.#grid.resize(columns, rows);
    this.#painter.resize(layout);
    this.#textLayer.resize(layout, this.#painter);
    this.#paint();
    this.#connection.tell({ type: "resize", columns, rows });
  }

  #paint() {
    const { rows, changedRows } = this.#grid;
    this.#frame = 0;
    for (const y of changedRows) {
      this.#painter.paintRow(y, rows[y]);
      this.#textLayer.showRow(y, rows[y]);
    }
    changedRows.clear();
    this.#followTheme(rows[0]?.[0].style.bg ?? "");
  }

  /** @param {string} colour Of the screen's top corner. */
  #followTheme(colour) {
    if (colour === this.#theme) return;
    this.#theme = colour;
    const isLight = (colour.match(/\d+/g) ?? []).every((part) => Number(part) > 110);
    const { style } = document.documentElement;
    style.setProperty("--bar", colour);
    style.setProperty("--ink", isLight ? "#191919" : "#eef0f4");
    style.colorScheme = isLight ? "light" : "dark";
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  #cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#screen.getBoundingClientRect();
    const { columns, rows } = this.layout;
    return [
      Math.max(0, Math.floor(((clientX - left) / width) * columns)),
      Math.max(0, Math.floor(((clientY - top) / height) * rows)),
    ];
  }
}
