// What a player does at a spot: stand, then walk from column to column. Each script is a generator
// that yields the keys to hold for a tick, and is given the player's state after that tick. So the
// physics engine alone and a client on a server run the same scripts.

import { harm } from './body.js'

const STANDING_TICKS = 60
const STEP_TICKS = 80
// Soul sand and mud are an eighth of a block short.
const MOST_SINKING = 0.13

export class Mishap extends Error {
  // `kind` is fell, hurt or stuck.
  constructor (kind, cause, { pos }) {
    super(`${cause} at ${[pos.x, pos.y, pos.z].map(it => it.toFixed(1)).join(', ')}`)
    this.kind = kind
  }
}

function * tick (land, body, keys) {
  const state = yield keys
  const cause = harm(land, body, state)
  if (cause) throw new Mishap('hurt', cause, state)
  return state
}

export function * stand (land, body, spot) {
  let state
  for (let ticks = 0; ticks < STANDING_TICKS; ticks++) {
    state = yield * tick(land, body, { yaw: 0, forward: false, jump: false })
  }
  const { x, y, z } = state.pos
  if (y < spot.y - MOST_SINKING || Math.hypot(x - spot.x - 0.5, z - spot.z - 0.5) > 0.5) {
    throw new Mishap('fell', 'came to rest', state)
  }
  return state
}

// Goes to the middle of a column, and jumps at what is in the way. It never sprints.
export function * step (land, body, state, to) {
  let settled = 0
  for (let ticks = 0; ticks < STEP_TICKS; ticks++) {
    const [dx, dz] = [to.x + 0.5 - state.pos.x, to.z + 0.5 - state.pos.z]
    settled = Math.hypot(dx, dz) < 0.19 && (state.onGround || state.isInWater) ? settled + 1 : 0
    if (settled === 2) return state
    // Pushing toward the speed that is wanted also brakes, on ice and in the air.
    const [pushX, pushZ] = [0.3 * dx - state.vel.x, 0.3 * dz - state.vel.z]
    state = yield * tick(land, body, {
      yaw: Math.atan2(-pushX, -pushZ),
      forward: Math.hypot(pushX, pushZ) > 0.035,
      jump: Boolean(state.isInWater || (state.isCollidedHorizontally && state.onGround))
    })
  }
  throw new Mishap('stuck', `did not get to column ${to.x}, ${to.z}`, state)
}
