// @ts-check
// Has a mineflayer client play the scripts of player.js, in real time.

import { newBody } from './body.js'
import { stand, step } from './player.js'

/** @import { Bot } from 'mineflayer' */
/** @import { Land } from './land.js' */
/** @typedef {{ x: number, z: number }} Column */
/** @typedef {{ x: number, y: number, z: number }} Spot */
/** @typedef {{ yaw: number, forward: boolean, jump: boolean }} Keys */

/**
 * Stands at the spot where the client is, and walks along the columns. Rejects with a Mishap if that goes wrong.
 * @param {Bot} bot
 * @param {Land} land
 * @param {Spot} spot
 * @param {Column[]} columns
 */
export function standAndWalk (bot, land, spot, columns) {
  const body = newBody(spot.y)
  return play(bot, function * () {
    let state = yield * stand(land, body, spot)
    for (const column of columns) state = yield * step(land, body, state, column)
  }())
}

/**
 * The keys are set within the client's tick, so that none is missed when it catches up.
 * @param {Bot} bot
 * @param {Generator<Keys, void, object>} script
 * @returns {Promise<void>}
 */
function play (bot, script) {
  return new Promise((resolve, reject) => {
    const stop = () => bot.off('physicsTick', press).clearControlStates()
    const press = () => {
      try {
        const { value: keys, done } = script.next({ ...bot.entity, pos: bot.entity.position, vel: bot.entity.velocity })
        if (done) {
          stop()
          return resolve()
        }
        bot.entity.yaw = keys.yaw
        bot.setControlState('forward', keys.forward)
        bot.setControlState('jump', keys.jump)
      } catch (mishap) {
        stop()
        reject(mishap)
      }
    }
    bot.on('physicsTick', press)
    press()
  })
}
