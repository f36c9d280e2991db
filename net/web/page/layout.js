/** Chooses the size of a cell for a window. */

const USUAL_HEIGHT = 19; // of a cell, in CSS pixels
const SMALLEST_FULL_HEIGHT = 16; // below this, the whole board gives way to a compact layout
const MOST_USUAL_ROWS = 50; // a taller window gets larger cells
const NARROWEST = 0.5; // a cell's width, as a part of its height
const WIDEST = 0.56;

const FULL = { columns: 80, rows: 24 };
const UPRIGHT = { columns: 50, rows: 40 };
const SMALLEST = { columns: 44, rows: 18 };
const LARGEST = { columns: 300, rows: 100 }; // as the host draws

/**
 * @typedef {object} Layout
 * @property {number} columns
 * @property {number} rows
 * @property {number} cellWidth In the device's pixels, and whole, so that cells have no seams.
 * @property {number} cellHeight
 * @property {number} pixelRatio
 */

/**
 * @param {number} width In CSS pixels.
 * @param {number} height
 * @param {number} pixelRatio
 * @param {number} zoom The guest's choice, as a factor.
 * @returns {Layout}
 */
export function layoutFor(width, height, pixelRatio, zoom) {
  /** The tallest cell with which a screen of this size fits. */
  const tallest = (/** @type {typeof FULL} */ size) =>
    Math.min(height / size.rows, width / size.columns / NARROWEST);
  const compact = height > width ? UPRIGHT : SMALLEST;
  const size = tallest(FULL) >= SMALLEST_FULL_HEIGHT ? FULL : compact;
  const usual = Math.min(tallest(size), Math.max(USUAL_HEIGHT, height / MOST_USUAL_ROWS));
  const tall = Math.min(usual * zoom, tallest(SMALLEST));
  const wide = Math.min(
    tall * (size === UPRIGHT ? WIDEST : NARROWEST),
    Math.max(tall * NARROWEST, width / size.columns),
  );
  const cellWidth = Math.max(1, Math.floor(wide * pixelRatio));
  const cellHeight = Math.max(1, Math.floor(tall * pixelRatio));
  return {
    columns: cellsIn(width * pixelRatio, cellWidth, LARGEST.columns),
    rows: cellsIn(height * pixelRatio, cellHeight, LARGEST.rows),
    cellWidth,
    cellHeight,
    pixelRatio,
  };
}

/**
 * @param {number} pixels
 * @param {number} cell
 * @param {number} most
 */
function cellsIn(pixels, cell, most) {
  return Math.max(1, Math.min(most, Math.floor(pixels / cell)));
}
