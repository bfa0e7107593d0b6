// What lies over the tiles: the grid, claims and their names, spots, and the spawn.

import { CLAIM, DARK, generating, strokeWithRim, SYMBOLS } from "./symbols.js";
import { printable } from "./words.js";

/** @import { Camera } from "./camera.js" */
/** @import { Arrival, Box, Claim, Marks, Point } from "./types.js" */

/** @typedef {[number, number, number, number]} Frame Left, top, width and height. */

/**
 * @typedef {object} Shown
 * @property {Marks | null} marks
 * @property {Arrival[]} arrivals
 * @property {Box[]} islands The land being generated.
 * @property {Point | null} spawn
 * @property {Point | null} checked
 */

const LONGEST_LABEL = 28;

/** @param {Claim} claim */
export function claimName({ kind, name }) {
  if (kind === "home") return `Home of ${name}`;
  return name || (kind === "claim" ? "Claim" : "Excluded");
}

/**
 * Lines on the edges of chunks, regions or squares of regions, as far apart as suits the zoom.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} step In blocks.
 * @param {string} colour
 */
export function drawGrid(context, camera, step, colour) {
  const box = camera.visible();
  context.fillStyle = colour;
  for (let x = Math.ceil(box.min_x / step) * step; x <= box.max_x; x += step) {
    context.fillRect(Math.round(camera.left(x)), 0, 1, camera.height);
  }
  for (let z = Math.ceil(box.min_z / step) * step; z <= box.max_z; z += step) {
    context.fillRect(0, Math.round(camera.top(z)), camera.width, 1);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Shown} shown
 * @param {(layer: string) => boolean} isOn
 */
export function drawMarks(context, camera, { marks, arrivals, islands, spawn, checked }, isOn) {
  /** @type {{ text: string, left: number, top: number, colour: string }[]} */
  const labels = [];
  /** @type {(point: Point) => [number, number]} */
  const middle = ({ x, z }) => [camera.left(x + 0.5), camera.top(z + 0.5)];

  if (checked) {
    context.beginPath();
    context.rect(...frameOf({ min_x: checked.x, min_z: checked.z, max_x: checked.x, max_z: checked.z }, camera, 2));
    strokeWithRim(context, "#fff", 1.5);
    SYMBOLS.checked(context, ...middle(checked));
  }
  if (isOn("generating")) for (const box of islands) generating(context, frameOf(box, camera, 10));
  const waiting = camera.zoom > -0.5 ? SYMBOLS.waitingAfar : SYMBOLS.waiting;
  if (isOn("waiting")) for (const spot of marks?.waiting ?? []) waiting(context, ...middle(spot));
  for (const claim of isOn("claims") ? (marks?.claims ?? []) : []) {
    // Its name stays in the part that is in view.
    const [left, top, width, height] = frameOf(cutTo(claim, camera.visible()), camera, 0);
    const isHome = claim.kind === "home";
    const [x, y] = isHome
      ? middle({ x: (claim.min_x + claim.max_x) / 2, z: (claim.min_z + claim.max_z) / 2 })
      : [left + width / 2, top + height / 2];
    const hasSign = isHome || Math.max(width, height) < 8;
    if (hasSign) SYMBOLS[isHome ? "home" : "claim"](context, x, y);
    labels.push({ text: claimName(claim), left: x, top: y + (hasSign ? 19 : 0), colour: CLAIM });
  }
  for (const arrival of isOn("arrivals") ? arrivals.toReversed() : []) {
    const [left, top] = middle(arrival);
    SYMBOLS.arrival(context, left, top);
    if (arrival.player) labels.unshift({ text: arrival.player, left, top: top - 18, colour: "#fff" });
  }
  if (spawn && isOn("spawn")) {
    const [left, top] = middle(spawn);
    SYMBOLS.spawn(context, left, top);
    labels.unshift({ text: "Spawn", left, top: top + 21, colour: "#fff" });
  }
  drawLabels(context, labels);
}

/**
 * Leaves out a label that would cover an earlier one, or repeat one nearby.
 * @param {CanvasRenderingContext2D} context
 * @param {{ text: string, left: number, top: number, colour: string }[]} labels
 */
function drawLabels(context, labels) {
  context.font = "600 11px system-ui, sans-serif";
  context.textAlign = "center";
  context.textBaseline = "middle";
  /** @type {{ text: string, left: number, top: number, width: number }[]} */
  const drawn = [];
  for (const { text, left, top, colour } of labels) {
    const letters = Array.from(printable(text));
    const short = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : letters.join("");
    const width = context.measureText(short).width + 10;
    const isCrowded = drawn.some((other) => {
      const gap = other.text === text ? 160 : 2;
      return Math.abs(other.left - left) < (other.width + width) / 2 + gap && Math.abs(other.top - top) < 17 + gap;
    });
    if (isCrowded) continue;
    drawn.push({ text, left, top, width });
    context.beginPath();
    context.roundRect(left - width / 2, top - 8.5, width, 17, 4);
    context.fillStyle = `${DARK}d8`;
    context.fill();
    context.fillStyle = colour;
    context.fillText(short, left, top + 0.5);
  }
}

/**
 * @param {Box} box
 * @param {Box} limit
 * @returns {Box}
 */
function cutTo(box, limit) {
  const cut = {
    min_x: Math.max(box.min_x, limit.min_x),
    min_z: Math.max(box.min_z, limit.min_z),
    max_x: Math.min(box.max_x, limit.max_x),
    max_z: Math.min(box.max_z, limit.max_z),
  };
  return cut.min_x <= cut.max_x && cut.min_z <= cut.max_z ? cut : box;
}

/**
 * @param {Box} box
 * @param {Camera} camera
 * @param {number} least The least side, in pixels.
 * @returns {Frame}
 */
function frameOf(box, camera, least) {
  const [left, right] = [camera.left(box.min_x), camera.left(box.max_x + 1)];
  const [top, bottom] = [camera.top(box.min_z), camera.top(box.max_z + 1)];
  const [width, height] = [Math.max(right - left, least), Math.max(bottom - top, least)];
  return [(left + right - width) / 2, (top + bottom - height) / 2, width, height];
}
