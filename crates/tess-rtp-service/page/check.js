// The card that says what `rtp check` says of a column.

import { explain, get } from "./api.js";
import { element, part, setText, update } from "./dom.js";
import { Poll } from "./poll.js";
import { place } from "./words.js";

/** @import { Check, Point, Statement } from "./types.js" */

const REFRESH_MS = 5000;

/**
 * @param {string} subject
 * @param {Statement} statement
 */
function paragraph(subject, { safe, words }) {
  const [verdict, ...details] = safe ? ["safe", ...words] : [`refused: ${words[0]}`, ...words.slice(1)];
  return [
    element("h3", `state ${safe ? "good" : "bad"}`, `${subject}: ${verdict}`),
    element("ul", "", ...details.map((line) => element("li", "", line))),
  ];
}

/**
 * @param {Statement} one
 * @param {Statement} other
 */
function isSame(one, other) {
  return one.words.join("\n") === other.words.join("\n");
}

export class CheckCard {
  /** @type {Point | null} */
  column = null;
  #area = "";
  #poll = new Poll({
    ask: () => /** @type {Promise<Check>} */ (get("check", { area: this.#area, ...this.column })),
    show: ({ column, by_blocks, chunk }) =>
      update(part("check-body"), [
        ...paragraph("Column", column),
        ...(by_blocks ? paragraph("By its blocks alone", by_blocks) : []),
        ...paragraph(`Chunk ${place(chunk)}`, isSame(chunk, column) ? { ...chunk, words: chunk.words.slice(0, 1) } : chunk),
        ...(chunk.given_out ? [element("p", "", "The chunk has been given out.")] : []),
      ]),
    fail: (error) => update(part("check-body"), [element("p", "state bad", `Cannot check it: ${explain(error)}`)]),
    pause: () => REFRESH_MS,
  });

  /**
   * @param {string} area
   * @param {Point | null} column `null` closes the card.
   */
  open(area, column) {
    this.#area = area;
    this.column = column && { x: column.x, z: column.z };
    part("check").hidden = !column;
    if (!column) return this.#poll.stop();
    setText("check-title", `x ${column.x}, z ${column.z}`);
    update(part("check-body"), [element("p", "note", "Checking…")]);
    this.#poll.restart();
  }
}
