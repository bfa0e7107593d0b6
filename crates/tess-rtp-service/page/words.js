// Numbers, times and places as people read and type them.

/** @import { Point } from "./types.js" */

const WORLD = 30_000_000;
const DAY = 86_400;
/** @type {[string, number][]} */
const SPANS = [["year", 365 * DAY], ["month", 30 * DAY], ["day", DAY], ["hour", 3600], ["minute", 60]];

/**
 * Without the characters that would hide or turn round the text beside them.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}

/**
 * To two digits, which is all that an estimate has.
 * @param {number} count
 */
export function rounded(count) {
  return count.toLocaleString("en", { maximumSignificantDigits: 2, notation: count < 1e5 ? "standard" : "compact" });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} days */
export function duration(days) {
  if (days > 3650) return "10+ years";
  const [unit, seconds] = SPANS.find(([, span]) => days * DAY >= 2 * span) ?? ["minute", 60];
  return counted(Math.max(1, Math.floor((days * DAY) / seconds)), unit);
}

/** @param {string} time In RFC 3339. */
export function ago(time) {
  const age = (Date.now() - Date.parse(time)) / 1000;
  const span = SPANS.find(([, seconds]) => age >= seconds);
  return span ? `${counted(Math.floor(age / span[1]), span[0]).replace(/minutes?/, "min")} ago` : "just now";
}

/** @param {Point} point */
export function place({ x, z }) {
  return `${x}, ${z}`;
}

/**
 * Reads `x z` or `x y z`, with any separators, or a teleport command as the game copies it.
 * @param {string} text
 * @returns {Point | null}
 */
export function parsePlace(text) {
  const numbers = (text.replaceAll("−", "-").match(/(?<![\w.])-?\d+(\.\d+)?/g) ?? []).map(Number);
  const hasAngles = numbers.length === 5 && /\b(tp|teleport)\b/.test(text);
  const [x, z] = numbers.length === 3 || hasAngles ? [numbers[0], numbers[2]] : numbers.length === 2 ? numbers : [];
  if (x === undefined || z === undefined || Math.max(Math.abs(x), Math.abs(z)) >= WORLD) return null;
  return { x: Math.floor(x), z: Math.floor(z) };
}
