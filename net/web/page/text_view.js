/** Text mode: the game's plain mode, as a live log and a command field. */

import { element, onSubmit } from "./dom.js";
import { withLinks } from "./links.js";

const MOST_LINES = 2000;

export class TextView {
  #log = element("log", HTMLElement);
  #command = element("command", HTMLInputElement);

  /** @param {(input: string) => void} send */
  constructor(send) {
    onSubmit("command-form", () => {
      const { value } = this.#command;
      // A screen reader has just read it out, as it was typed.
      if (value) this.#add(value).setAttribute("aria-hidden", "true");
      this.#log.scrollTop = this.#log.scrollHeight;
      this.#command.value = "";
      send(`${value}\n`);
    });
  }

  focus() {
    this.#command.focus();
  }

  /** @param {string} text Whole lines. */
  write(text) {
    for (const line of text.split("\n").filter(Boolean)) this.#add(line);
  }

  /** @param {string} line */
  #add(line) {
    const log = this.#log;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const paragraph = log.appendChild(document.createElement("p"));
    paragraph.append(...withLinks(line));
    if (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    return paragraph;
  }
}
