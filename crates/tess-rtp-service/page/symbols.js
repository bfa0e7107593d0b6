// The signs on the map. Each has a shape of its own, and the key draws them with the same code.

/** @typedef {(context: CanvasRenderingContext2D, left: number, top: number) => void} Sign */

export const DARK = "#0c1015";
export const CLAIM = "#fff23c";
const ARRIVAL = "#ff4f9a";
const GENERATING = "#6fe3ff";
const BORDER = "#ff7060";

/**
 * Strokes the path with a dark rim, which shows on any land.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number[]} dashes
 */
export function strokeWithRim(context, colour, width = 2, dashes = []) {
  context.lineJoin = "round";
  context.strokeStyle = DARK;
  context.lineWidth = width + 2;
  context.stroke();
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} left
 * @param {number} top
 * @param {[number, number][]} corners
 */
function polygon(context, left, top, corners) {
  context.beginPath();
  for (const [right, down] of corners) context.lineTo(left + right, top + down);
  context.closePath();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 */
function fillWithRim(context, colour) {
  strokeWithRim(context, DARK, 1);
  context.fillStyle = colour;
  context.fill();
}

/**
 * Land that is being generated.
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number, number, number]} frame
 */
export function generating(context, frame) {
  context.beginPath();
  context.rect(...frame);
  context.fillStyle = `${GENERATING}30`;
  context.fill();
  strokeWithRim(context, GENERATING, 2, [2, 3]);
}

/** @satisfies {Record<string, Sign>} */
export const SYMBOLS = {
  waiting(context, left, top) {
    polygon(context, left, top, [[0, -4], [4, 0], [0, 4], [-4, 0]]);
    strokeWithRim(context, "#fff", 1.25);
  },
  /** The same from afar, where there are hundreds. */
  waitingAfar(context, left, top) {
    polygon(context, left, top, [[0, -2], [2, 0], [0, 2], [-2, 0]]);
    context.globalAlpha = 0.8;
    fillWithRim(context, "#fff");
    context.globalAlpha = 1;
  },
  arrival(context, left, top) {
    context.beginPath();
    context.arc(left, top, 5.5, 0, 2 * Math.PI);
    context.fillStyle = ARRIVAL;
    context.fill();
    strokeWithRim(context, "#fff", 1.5);
  },
  spawn(context, left, top) {
    /** @type {[number, number][]} */
    const star = Array.from({ length: 10 }, (_, n) => {
      const [reach, turn] = [n % 2 ? 3.8 : 9, (n * Math.PI) / 5];
      return [reach * Math.sin(turn), -reach * Math.cos(turn)];
    });
    polygon(context, left, top, star);
    fillWithRim(context, "#fff");
  },
  home(context, left, top) {
    polygon(context, left, top, [[0, -7], [7, 0], [5, 0], [5, 6], [-5, 6], [-5, 0], [-7, 0]]);
    fillWithRim(context, CLAIM);
  },
  claim(context, left, top) {
    context.beginPath();
    for (const [right, down] of /** @type {const} */ ([[-5, -5], [0, -5], [-5, 0], [0, 0]])) {
      context.rect(left + right, top + down, 5, 5);
    }
    strokeWithRim(context, CLAIM, 1.25);
  },
  checked(context, left, top) {
    context.beginPath();
    for (const [right, down] of /** @type {const} */ ([[1, 0], [0, 1], [-1, 0], [0, -1]])) {
      context.moveTo(left + 7 * right, top + 7 * down);
      context.lineTo(left + 17 * right, top + 17 * down);
    }
    strokeWithRim(context, "#fff");
  },
  area(context, left, top) {
    polygon(context, left, top, [[-10, 0], [10, 0]]);
    strokeWithRim(context, "#fff");
  },
  border(context, left, top) {
    context.beginPath();
    context.moveTo(left - 10, top);
    context.lineTo(left + 10, top);
    strokeWithRim(context, BORDER, 2, [5, 3]);
  },
  generating(context, left, top) {
    generating(context, [left - 6, top - 6, 12, 12]);
  },
};

/**
 * Sizes a canvas for the screen, and returns its context, in which a unit is a pixel of CSS.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function blank(canvas, width, height) {
  const [columns, rows] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  return context;
}

/** Draws the signs beside the names of the layers. */
export function drawKey() {
  for (const [name, draw] of Object.entries(SYMBOLS)) {
    const canvas = document.querySelector(`[data-symbol="${name}"]`);
    if (canvas instanceof HTMLCanvasElement) draw(blank(canvas, 20, 20), 10, 10);
  }
}
