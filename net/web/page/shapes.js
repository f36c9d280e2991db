/** Draws blocks, box lines and braille as shapes, which join exactly and need no font. */

// For U+2500 to U+257F, the line to the top, right, bottom and left: 1 light, 2 heavy, 3 double.
const ARMS = `
  0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220
  0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120
  2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212
  0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212
  2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020
  0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130
  3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001
  1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010`
  .trim()
  .split(/\s+/);
const DOUBLE = 3;
const DASHES = { "╌╍╎╏": 2, "┄┅┆┇": 3, "┈┉┊┋": 4 };
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"; // the index has a bit for each quarter, in reading order
const BRAILLE_BITS = [0, 3, 1, 4, 2, 5, 6, 7]; // of each dot, in reading order

/**
 * @typedef {object} Pen A canvas with its origin at the cell's corner, set to the text's colour.
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {string} background
 */

/** @param {string} text */
export function isShape(text) {
  return /^[\u2500-\u259f\u2800-\u28ff\u{1fb00}-\u{1fb3b}]$/u.test(text);
}

/**
 * @param {Pen} pen
 * @param {string} shape
 */
export function drawShape(pen, shape) {
  const code = shape.codePointAt(0) ?? 0;
  if (code >= 0x1fb00) {
    // Sextants count up in binary, but skip the two half blocks that Unicode already had.
    const index = code - 0x1fb00;
    mosaic(pen, index + 1 + Math.floor(index / 20), 3);
  } else if (code >= 0x2800) {
    braille(pen, code - 0x2800);
  } else if (code >= 0x2580) {
    block(pen, shape, code);
  } else if ("╱╲╳╭╮╯╰".includes(shape)) {
    stroke(pen, shape, ARMS[code - 0x2500]);
  } else {
    lines(pen, [...ARMS[code - 0x2500]].map(Number));
    cutDashes(pen, shape, ARMS[code - 0x2500][0] !== "0");
  }
}

/**
 * Fill part of the cell. The edges are fractions of it, and are rounded to whole pixels.
 * @param {Pen} pen
 * @param {number[]} edges Left, top, right and bottom.
 */
function fill({ context, width, height }, ...edges) {
  const [left, top, right, bottom] = edges.map((at, i) =>
    Math.round(at * (i % 2 ? height : width)),
  );
  context.fillRect(left, top, right - left, bottom - top);
}

/**
 * @param {Pen} pen
 * @param {number} bits
 * @param {number} rows
 */
function mosaic(pen, bits, rows) {
  for (let bit = 0; bit < 2 * rows; bit++) {
    const [x, y] = [bit % 2, bit >> 1];
    if (bits & (1 << bit)) fill(pen, x / 2, y / rows, (x + 1) / 2, (y + 1) / rows);
  }
}

/**
 * @param {Pen} pen
 * @param {string} shape
 * @param {number} code
 */
function block(pen, shape, code) {
  if (QUADRANTS.includes(shape)) mosaic(pen, QUADRANTS.indexOf(shape), 2);
  else if (code < 0x2588) fill(pen, 0, (0x2588 - code) / 8, 1, 1);
  else if (code < 0x2590) fill(pen, 0, 0, (0x2590 - code) / 8, 1);
  else if (shape === "▔") fill(pen, 0, 0, 1, 1 / 8);
  else if (shape === "▕") fill(pen, 7 / 8, 0, 1, 1);
  else {
    pen.context.globalAlpha *= (code - 0x2590) / 4; // the three shades
    fill(pen, 0, 0, 1, 1);
  }
}

/**
 * @param {Pen} pen
 * @param {number} bits
 */
function braille({ context, width, height }, bits) {
  context.beginPath();
  BRAILLE_BITS.forEach((bit, dot) => {
    if (!(bits & (1 << bit))) return;
    const [x, y] = [(((dot % 2) + 0.5) * width) / 2, (((dot >> 1) + 0.5) * height) / 4];
    context.moveTo(x, y);
    context.arc(x, y, width / 5, 0, 2 * Math.PI);
  });
  context.fill();
}

/** @param {Pen} pen */
function lightWeight(pen) {
  return Math.max(1, Math.round(pen.width / 9));
}

/**
 * A double line is drawn as a wide one, whose middle is then rubbed out.
 * @param {Pen} pen
 * @param {number[]} arms
 */
function lines(pen, arms) {
  const light = lightWeight(pen);
  const weights = arms.map((arm) => arm * light);
  const middles = arms.map((arm) => (arm === DOUBLE ? light : 0));
  fillArms(pen, weights);
  pen.context.fillStyle = pen.background;
  fillArms(pen, middles);
}

/**
 * @param {Pen} pen
 * @param {number[]} weights In pixels: to the top, right, bottom and left.
 */
function fillArms({ context, width, height }, [top, right, bottom, left]) {
  const x = (/** @type {number} */ weight) => Math.floor((width - weight) / 2);
  const y = (/** @type {number} */ weight) => Math.floor((height - weight) / 2);
  const [across, down] = [Math.max(left, right), Math.max(top, bottom)]; // each arm spans the join
  context.fillRect(x(top), 0, top, y(across) + across);
  context.fillRect(x(bottom), y(across), bottom, height - y(across));
  context.fillRect(0, y(left), x(down) + down, left);
  context.fillRect(x(down), y(right), width - x(down), right);
}

/**
 * @param {Pen} pen
 * @param {string} shape
 * @param {boolean} isUpright
 */
function cutDashes(pen, shape, isUpright) {
  const count = Object.entries(DASHES).find(([shapes]) => shapes.includes(shape))?.[1] ?? 0;
  pen.context.fillStyle = pen.background;
  for (let dash = 1; dash <= count; dash++) {
    const [from, to] = [(dash - 0.4) / count, dash / count];
    if (isUpright) fill(pen, 0, from, 1, to);
    else fill(pen, from, 0, to, 1);
  }
}

/**
 * A diagonal, or a rounded corner.
 * @param {Pen} pen
 * @param {string} shape
 * @param {string} arms
 */
function stroke(pen, shape, arms) {
  const { context, width, height } = pen;
  const weight = lightWeight(pen);
  context.beginPath();
  if (arms === "0000") {
    for (const from of shape === "╳" ? [0, width] : [shape === "╲" ? 0 : width]) {
      context.moveTo(from, 0);
      context.lineTo(width - from, height);
    }
  } else {
    const [x, y] = [width, height].map((side) => Math.floor((side - weight) / 2) + weight / 2);
    const side = arms[1] === "0" ? 0 : width;
    context.moveTo(x, arms[0] === "0" ? height : 0);
    context.arcTo(x, y, side, y, Math.min(x, width - x));
    context.lineTo(side, y);
  }
  context.strokeStyle = context.fillStyle;
  context.lineWidth = weight;
  context.stroke();
}
