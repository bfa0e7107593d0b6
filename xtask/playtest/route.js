// Finds a way out by trial: every step is tried in the client's physics engine.

import minecraftData from 'minecraft-data'
import engine from 'prismarine-physics'
import { Vec3 } from 'vec3'

import { isFull, newBody } from './body.js'
import { Mishap, stand, step } from './player.js'

const SIDES = [[1, 0], [0, 1], [-1, 0], [0, -1]]
const NO_KEYS = { forward: false, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }

export class RouteFinder {
  constructor (land, distance) {
    this.land = land
    this.distance = distance
    this.physics = engine.Physics(minecraftData(land.version), land)
  }

  // Stands at the spot, then returns the columns that lead `distance` blocks away. Failing that,
  // those that lead to land which is not generated, with `short` set. Throws a Mishap otherwise.
  find (spot) {
    const body = newBody(spot.y)
    const first = { x: spot.x, z: spot.z, body, state: this.#run(stand(this.land, body, spot), this.#at(spot)) }
    const away = ({ x, z }) => Math.max(Math.abs(x - spot.x), Math.abs(z - spot.z))
    const byDistance = Array.from({ length: this.distance }, () => [])
    const seen = new Set([cell(first)])
    let edge

    // A move is tried only when nothing farther from the spot is left to try.
    const offer = from => {
      for (const [dx, dz] of SIDES) {
        const to = { x: from.x + dx, z: from.z + dz, from }
        if (this.land.isGenerated(to.x, to.z)) byDistance[Math.max(away(to) - 1, 0)].push(to)
        else edge ??= from
      }
    }
    offer(first)
    for (let to; (to = byDistance.findLast(moves => moves.length)?.pop());) {
      if (!this.#try(to, seen)) continue
      if (away(to) >= this.distance) return { columns: columnsTo(to), short: false }
      offer(to)
    }
    if (edge) return { columns: columnsTo(edge), short: true }
    throw new Mishap('stuck', `no way out among ${seen.size} places`, first.state)
  }

  // Returns whether the move ends unhurt in a new place.
  #try (to, seen) {
    const { state, body } = to.from
    const y = level(state)
    const isWall = isFull(this.land.state(to.x, y + 1, to.z))
    if (isWall || seen.has(`${to.x} ${y} ${to.z}`)) return false
    to.body = { ...body }
    const start = { ...state, pos: state.pos.clone(), vel: state.vel.clone() }
    try {
      to.state = this.#run(step(this.land, to.body, start, to), start)
    } catch (mishap) {
      if (mishap instanceof Mishap) return false
      throw mishap
    }
    return seen.size < seen.add(cell(to)).size
  }

  #run (script, state) {
    for (let keys = script.next(); !keys.done; keys = script.next(state)) {
      const { yaw, forward, jump } = keys.value
      Object.assign(state, { yaw, control: { ...NO_KEYS, forward, jump } })
      this.physics.simulatePlayer(state, this.land)
    }
    return state
  }

  #at ({ x, y, z }) {
    const entity = { position: new Vec3(x + 0.5, y, z + 0.5), velocity: new Vec3(0, 0, 0), pitch: 0, effects: {} }
    const player = { version: this.land.version, entity, inventory: { slots: [] }, jumpTicks: 0 }
    return { ...new engine.PlayerState(player, NO_KEYS) }
  }
}

function level (state) {
  return Math.floor(state.pos.y + 0.2)
}

function cell ({ x, z, state }) {
  return `${x} ${level(state)} ${z}`
}

function columnsTo (last) {
  const columns = []
  for (let at = last; at.from; at = at.from) columns.unshift({ x: at.x, z: at.z })
  return columns
}
