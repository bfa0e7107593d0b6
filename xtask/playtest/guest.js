// @ts-check
// A client of the server in host/, which knows only the blocks that it was sent.

import { once } from 'node:events'

import mineflayer from 'mineflayer'

import { Land } from './land.js'

/** @import { Bot } from 'mineflayer' */
/** @import { Spot } from './client.js' */

const VERSION = '1.20.1'
// Many clients in one process can keep it busy for a long time.
const PATIENCE_MS = 1_200_000

class SeenLand extends Land {
  version = VERSION

  /** @param {Bot} bot */
  constructor (bot) {
    super()
    this.bot = bot
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  chunk (x, z) {
    return this.bot.world.getColumn(x, z) ?? null
  }
}

export class Guest {
  /** @param {Bot} bot */
  constructor (bot) {
    this.bot = bot
    this.land = new SeenLand(bot)
  }

  /**
   * @param {number} port On loopback.
   * @param {string} username
   */
  static async join (port, username) {
    const bot = mineflayer.createBot({
      host: '127.0.0.1',
      port,
      username,
      auth: 'offline',
      version: VERSION,
      viewDistance: 32,
      physicsEnabled: false,
      checkTimeoutInterval: PATIENCE_MS
    })
    bot.on('end', reason => { throw new Error(`${username} was disconnected: ${reason}`) })
    await once(bot, 'forcedMove')
    return new Guest(bot)
  }

  /**
   * Types a command, and returns the words of the answer after the first.
   * @param {string} command
   * @returns {Promise<string[]>}
   */
  async type (command) {
    const answer = once(this.bot, 'messagestr', { signal: AbortSignal.timeout(PATIENCE_MS) })
    this.bot.chat(command)
    const [first, ...words] = String((await answer)[0]).trim().split(' ')
    if (first === 'error') throw new Error(`${command}: ${words.join(' ')}`)
    return words
  }

  /** The spots that the next players would get. */
  async readySpots () {
    return (await this.type('/ready')).map(parseSpot)
  }

  /** Types /rtp, and returns the spot once the client is there. Returns nothing if no land is left. */
  async teleport () {
    // Until the scripts take over, nothing may move the client unobserved.
    this.bot.physicsEnabled = false
    const moved = once(this.bot, 'forcedMove')
    const [spot] = (await this.type('/rtp')).map(parseSpot)
    if (!spot) return undefined
    await moved
    const { x, y, z } = this.bot.entity.position
    if (x !== spot.x + 0.5 || y !== spot.y || z !== spot.z + 0.5) throw new Error(`arrived at ${x}, ${y}, ${z}, not at the spot`)
    if (!this.land.isGenerated(spot.x, spot.z)) throw new Error(`there is no chunk at ${x}, ${z}`)
    return spot
  }
}

/**
 * @param {string} text
 * @returns {Spot}
 */
function parseSpot (text) {
  const [x = NaN, y = NaN, z = NaN] = text.split(',').map(Number)
  return { x, y, z }
}
