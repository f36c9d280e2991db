/**
 * A phone's keyboard, through a native text box whose changes are replayed to the game.
 * The keyboard rises only when a tap asks for text.
 */

/** @import { Field } from "./messages" */

import { element, onClick, onSubmit } from "./dom.js";
import { asPaste, KEYS } from "./keyboard.js";

const TAP_MILLISECONDS = 1500; // a field that appears this soon after a tap was opened by it

export class SoftKeyboard {
  #form = element("compose", HTMLFormElement);
  #box = element("composed", HTMLInputElement);
  #button = element("type", HTMLButtonElement);
  #send;
  /** @type {Field | undefined} */
  #field;
  #sent = "";
  #tappedAt = -Infinity;

  /** @param {(input: string) => void} send */
  constructor(send) {
    this.#send = send;
    onClick("type", () => this.#open());
    onClick("put-away", () => this.close());
    onSubmit("compose", () => {
      send(KEYS.Enter);
      this.close();
    });
    this.#box.addEventListener("input", () => this.#replay());
    this.#box.addEventListener("keydown", ({ key }) => {
      if (key === "Backspace" && !this.#box.value) send(KEYS.Backspace);
    });
  }

  get isOpen() {
    return !this.#form.hidden;
  }

  /** @param {Field | undefined} field The one that now has the keyboard. */
  follow(field) {
    const hasMoved = field?.y !== this.#field?.y;
    this.#field = field;
    this.#button.classList.toggle("primary", Boolean(field));
    if (!hasMoved) return;
    if (field && performance.now() - this.#tappedAt < TAP_MILLISECONDS) this.#open();
    else this.close();
  }

  /**
   * An iPhone raises its keyboard only within a tap, so this cannot wait for the host.
   * @param {number} x
   * @param {number} y
   */
  tap(x, y) {
    const field = this.#field;
    this.#tappedAt = performance.now();
    // A number's row also has the buttons that step it.
    const isOnField = field?.y === y && (!field.digits || (x - field.x) ** 2 < 16);
    if (isOnField) this.#open();
    else this.close();
  }

  close() {
    this.#box.blur();
    this.#form.hidden = true;
  }

  #open() {
    const [box, field] = [this.#box, this.#field];
    box.value = this.#sent = field?.before ?? "";
    box.maxLength = box.value.length + (field?.room ?? 1);
    box.inputMode = field?.digits ? "numeric" : "text";
    box.autocapitalize = field ? "sentences" : "off";
    box.placeholder = field ? field.default || "Type here" : "Press a key";
    this.#form.hidden = false;
    box.focus();
  }

  #replay() {
    const [box, field] = [this.#box, this.#field];
    if (!field) {
      this.#send(box.value);
      box.value = "";
      return;
    }
    // A phone rewrites whole words as it corrects them, so send the difference.
    const value = field.digits ? box.value.normalize("NFKC").replace(/\D/g, "") : box.value;
    const [was, now] = [[...this.#sent], [...value]];
    let same = 0;
    while (same < was.length && was[same] === now[same]) same++;
    const added = now.slice(same).join("");
    this.#send(KEYS.Backspace.repeat(was.length - same) + (field.digits ? added : asPaste(added)));
    this.#sent = value;
  }
}
