/** Typed access to the page's elements. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`#${id} is no ${kind.name}`);
  return found;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  element(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
