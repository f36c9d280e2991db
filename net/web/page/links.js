/** Links in the game's text, and copying to the clipboard. */

import { element, onClick } from "./dom.js";

const URL_PATTERN = /(https?:\/\/[\w.:/#%?=&~[\]-]*[\w/#-])/;
const TOAST_MILLISECONDS = 2500;

const dialog = element("copying", HTMLDialogElement);
const field = element("copied", HTMLTextAreaElement);
const toast = element("toast", HTMLElement);
let toastTimer = 0;

onClick("no-copy", () => dialog.close());
onClick("copy", copySelected);

/**
 * The text as nodes, with its URLs as links. A click copies one: they are there to be forwarded,
 * and opening one's own would move the seat to another tab.
 * @param {string} text
 * @param {(link: string) => string} whole Gives the link with any part that has been wrapped.
 */
export function withLinks(text, whole = (link) => link) {
  return text.split(URL_PATTERN).map((part, index) => {
    if (index % 2 === 0) return part;
    const link = Object.assign(document.createElement("a"), { href: part, textContent: part });
    link.title = "Copy this link";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      copy(whole(part));
    });
    return link;
  });
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    sayCopied();
  } catch {
    // A page on plain HTTP has no clipboard, and some browsers allow it only within a tap.
    field.value = text;
    if (!dialog.open) dialog.showModal();
    copySelected();
  }
}

/** If this fails too, the dialog stays, with the text selected and a button to try again. */
function copySelected() {
  field.select();
  if (document.execCommand("copy")) {
    dialog.close();
    sayCopied();
  }
}

function sayCopied() {
  toast.textContent = "Copied";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS);
}
