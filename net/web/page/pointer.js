/** Turns clicks, taps, the wheel and swipes into a terminal's mouse reports. */

const BUTTON = { left: 0, wheelUp: 64, wheelDown: 65 };
const SLIP = 8; // CSS pixels that a pointer may move and still click
const ROWS_A_STEP = 2; // as the game scrolls for one step of the wheel
const MOST_STEPS = 3; // for one event

/**
 * @typedef {object} Surface
 * @property {(event: MouseEvent) => [number, number]} cellAt
 * @property {() => number} rowHeight In CSS pixels.
 * @property {(input: string) => void} send
 * @property {(x: number, y: number, isTouch: boolean) => void} clicked
 */

/**
 * @param {HTMLElement} screen
 * @param {Surface} surface
 */
export function listenToPointer(screen, { cellAt, rowHeight, send, clicked }) {
  /** @type {PointerEvent | undefined} */
  let down;
  let lastY = 0;
  let unscrolled = 0;

  /**
   * @param {MouseEvent} at
   * @param {number} pixels
   */
  function scroll(at, pixels) {
    const step = ROWS_A_STEP * rowHeight();
    unscrolled += pixels;
    const steps = Math.trunc(unscrolled / step);
    unscrolled -= steps * step;
    const button = steps < 0 ? BUTTON.wheelUp : BUTTON.wheelDown;
    send(report(button, cellAt(at), "M").repeat(Math.min(Math.abs(steps), MOST_STEPS)));
  }

  /** @param {MouseEvent} up */
  function click(up) {
    if (!down || Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > SLIP) return;
    const cell = cellAt(down);
    getSelection()?.removeAllRanges();
    send(report(BUTTON.left, cell, "M") + report(BUTTON.left, cell, "m"));
    clicked(...cell, down.pointerType !== "mouse");
  }

  screen.addEventListener("pointerdown", (event) => {
    const isOurs = event.isPrimary && !event.button && !(event.target instanceof HTMLAnchorElement);
    down = isOurs ? event : undefined;
    [lastY, unscrolled] = [event.clientY, 0];
  });
  screen.addEventListener("pointermove", (event) => {
    if (down?.pointerId !== event.pointerId || event.pointerType !== "touch") return;
    scroll(down, lastY - event.clientY);
    lastY = event.clientY;
  });
  // A mouse gets no `click` if the text under it is redrawn meanwhile. A finger needs one, since
  // only that event may raise a keyboard.
  screen.addEventListener("pointerup", (event) => down?.pointerType === "mouse" && click(event));
  screen.addEventListener("click", (event) => down?.pointerType !== "mouse" && click(event));
  // A double click is two clicks, and selects no word.
  screen.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  screen.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return; // zooming
    event.preventDefault();
    scroll(event, event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : rowHeight()));
  });
}

/**
 * @param {number} button
 * @param {[number, number]} cell
 * @param {"M" | "m"} action Pressed, or released.
 */
function report(button, [x, y], action) {
  return `\x1b[<${button};${x + 1};${y + 1}${action}`;
}
