/** Turns a real keyboard's keys, input methods and pastes into terminal input. */

import { element } from "./dom.js";

const LONGEST_PASTE = 1000; // characters, as the host keeps

/** @type {Record<string, string>} */
export const KEYS = {
  Enter: "\r",
  Tab: "\t",
  Backspace: "\x7f",
  Escape: "\x1b[27u", // a bare Escape would be held back, in case it began a sequence
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
  Delete: "\x1b[3~",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
  F1: "\x1bOP",
};
const SHIFT_TAB = "\x1b[Z";
const DELETE_WORD = "\x17";

/**
 * Text as a bracketed paste, which a field takes whole and which can never play a move.
 * @param {string} text
 */
export function asPaste(text) {
  const kept = [...text.replaceAll("\x1b", "")].slice(0, LONGEST_PASTE).join("");
  return kept && `\x1b[200~${kept}\x1b[201~`;
}

/**
 * @param {(input: string) => void} send
 * @param {() => boolean} isShown Whether the board is.
 */
export function listenToKeyboard(send, isShown) {
  const inputMethod = element("input-method", HTMLTextAreaElement);
  // A link or an on-screen key keeps the focus after a click, but must not keep the keys.
  const isForGame = (/** @type {Event} */ { target }) =>
    isShown() && !(target instanceof Element && target.closest("form, dialog, #options"));

  document.addEventListener("keydown", (event) => {
    const input =
      isForGame(event) && !event.isComposing && event.key !== "Process" && inputOf(event);
    if (!input) return;
    event.preventDefault();
    send(input);
  });
  document.addEventListener("paste", (event) => {
    if (!isForGame(event)) return;
    event.preventDefault();
    send(asPaste(event.clipboardData?.getData("text/plain") ?? ""));
  });

  // What arrives without a key of its own: accents, other scripts, emoji and dictation.
  const commit = () => {
    inputMethod.classList.remove("composing");
    send(asPaste(inputMethod.value));
    inputMethod.value = "";
  };
  inputMethod.addEventListener("compositionstart", () => inputMethod.classList.add("composing"));
  inputMethod.addEventListener("compositionend", commit);
  inputMethod.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) commit();
  });
}

/**
 * Nothing, for the keys that are left to the browser.
 * @param {KeyboardEvent} event
 */
function inputOf({ key, shiftKey, ctrlKey, altKey, metaKey }) {
  if (key === "Backspace" && (ctrlKey || altKey)) return DELETE_WORD;
  if ([...key].length === 1) {
    // Windows reports AltGr as Ctrl and Alt, and a Mac's Option makes symbols.
    const isShortcut = metaKey || (ctrlKey && !altKey) || (altKey && !ctrlKey && /\w/.test(key));
    return isShortcut ? "" : key;
  }
  if (ctrlKey || altKey || metaKey) return "";
  return key === "Tab" && shiftKey ? SHIFT_TAB : (KEYS[key] ?? "");
}
