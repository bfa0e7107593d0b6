// @ts-check
// Counts the spots that were tried, and prints what went wrong.

import { Mishap } from './player.js'

/** @import { Spot } from './client.js' */

export class Report {
  counts = { fell: 0, hurt: 0, stuck: 0 }
  tried = 0

  /** @param {string} title */
  constructor (title) {
    this.title = title
  }

  /**
   * @param {Spot} spot
   * @param {() => unknown} play Throws a Mishap, or returns a promise that may reject with one.
   */
  async attempt ({ x, y, z }, play) {
    try {
      await play()
    } catch (mishap) {
      if (!(mishap instanceof Mishap)) throw mishap
      this.counts[/** @type {keyof Report['counts']} */ (mishap.kind)]++
      console.log(`${this.title}: from ${x}, ${y}, ${z}: ${mishap.kind}: ${mishap.message}`)
    }
    if (++this.tried % 100 === 0) console.error(`${this.title}: ${this.tried} spots so far`)
  }

  /** Prints the sums. Returns whether all went well. */
  finish () {
    const { fell, hurt, stuck } = this.counts
    console.log(`${this.title}: ${this.tried} spots, ${fell} fell, ${hurt} hurt, ${stuck} stuck`)
    return fell + hurt + stuck === 0
  }
}
