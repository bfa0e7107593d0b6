// @ts-check
// Usage: node hosted.js HOST_BINARY FOLDER [--dimension NAME] [-n N] [--clients N] [--seed N] [--unreported]
// Clients type /rtp on the server in host/, and lay traps on the spots that it has ready. Exits with 1 if anybody
// came to grief.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'

import { standAndWalk } from './client.js'
import { Guest } from './guest.js'
import { Report } from './report.js'
import { RouteFinder } from './route.js'

/** @import { Column, Spot } from './client.js' */

const DISTANCE = 32
const TRAP_EVERY = 2
// A trap is not laid this near to where somebody is about to walk.
const CLEARANCE = 3

/** @type {((spot: Spot) => string[])[]} Lava, a pit and a cage, as arguments of /fill. */
const TRAPS = [
  ({ x, y, z }) => [`${x} ${y - 1} ${z} ${x} ${y - 1} ${z} lava`],
  ({ x, y, z }) => [`${x} ${y - 5} ${z} ${x} ${y - 1} ${z} air`],
  ({ x, y, z }) => [`${x - 1} ${y} ${z - 1} ${x + 1} ${y + 2} ${z + 1} stone`, `${x} ${y} ${z} ${x} ${y + 1} ${z} air`]
]

const { values, positionals: [binary, folder] } = parseArgs({
  allowPositionals: true,
  options: {
    dimension: { type: 'string', default: 'overworld' },
    count: { type: 'string', short: 'n', default: '500' },
    clients: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    unreported: { type: 'boolean', default: false }
  }
})
const count = Number(values.count)
const clients = Number(values.clients)
if (!binary || !folder) throw new Error("name a server's folder or a world")
if (![count, clients].every(it => Number.isInteger(it) && it > 0)) throw new Error('-n and --clients take a number above 0')

/**
 * Starts the server on a copy of the folder, and returns its port once it listens.
 * @param {string} program
 * @param {string} original
 */
async function startHost (program, original) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rtp-playtest-'))
  const copy = path.join(scratch, 'server')
  fs.cpSync(original, copy, { recursive: true, dereference: true })

  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = /** @type {net.AddressInfo} */ (probe.address())
  await once(probe.close(), 'close')

  const edits = values.unreported ? 'unreported' : 'reported'
  // A world with no server around it has its record in the user's folders.
  const env = { ...process.env, XDG_STATE_HOME: scratch }
  const host = spawn(program, [copy, values.dimension, String(port), values.seed, edits], { stdio: 'inherit', env })
  host.on('exit', code => { throw new Error(`the server ended with ${code}`) })
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))
  process.on('exit', () => {
    host.kill()
    fs.rmSync(scratch, { recursive: true, maxRetries: 3 })
  })
  for (;;) {
    const socket = net.connect(port, '127.0.0.1')
    const listens = await once(socket, 'connect').then(() => true, () => false)
    socket.destroy()
    if (listens) return port
    await sleep(500)
  }
}

const report = new Report(`host, ${values.dimension}`)
/** @type {Map<Guest, Column[]>} */
const routes = new Map()
/** @type {Set<string>} */
const chunksGiven = new Set()
let traps = 0
let shortWays = 0
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve()

/** @param {Guest} guest */
async function layTrap (guest) {
  const walked = [...routes.values()].flat()
  const ready = await guest.readySpots()
  const spot = ready.find(({ x, z }) => walked.every(it => Math.max(Math.abs(it.x - x), Math.abs(it.z - z)) > CLEARANCE))
  if (!spot) return
  for (const fill of TRAPS[traps++ % TRAPS.length]?.(spot) ?? []) await guest.type(`/fill ${fill}`)
}

/**
 * Perhaps lays a trap, then teleports and finds the way out. Returns the walk, or nothing if the test is over.
 * @param {Guest} guest
 * @param {RouteFinder} finder
 */
async function takeTurn (guest, finder) {
  if (chunksGiven.size === count) return undefined
  if (chunksGiven.size % TRAP_EVERY === 1) await layTrap(guest)
  const spot = await guest.teleport()
  if (!spot) return undefined
  const chunk = `${spot.x >> 4}, ${spot.z >> 4}`
  if (chunksGiven.has(chunk)) throw new Error(`chunk ${chunk} was given out twice`)
  chunksGiven.add(chunk)
  const walk = report.attempt(spot, () => {
    const { columns, short } = finder.find(spot)
    shortWays += Number(short)
    routes.set(guest, [spot, ...columns])
    guest.bot.physicsEnabled = true
    return standAndWalk(guest.bot, guest.land, spot, columns)
  })
  return { walk }
}

/**
 * Clients walk at the same time, but take turns to edit and to teleport, so that no trap falls on a route.
 * @param {Guest} guest
 */
async function play (guest) {
  const finder = new RouteFinder(guest.land, DISTANCE)
  for (;;) {
    const turn = lastTurn.then(() => takeTurn(guest, finder))
    lastTurn = turn
    const visit = await turn
    if (!visit) return
    await visit.walk
    guest.bot.physicsEnabled = false
    routes.delete(guest)
  }
}

const port = await startHost(binary, folder)
const guests = []
while (guests.length < clients) guests.push(await Guest.join(port, `player${guests.length}`))
await Promise.all(guests.map(play))

const passed = report.finish()
console.log(`${shortWays} of the ways end sooner, at land that is not generated`)
console.log(`${traps} traps, ${(await guests[0]?.type('/saves'))?.[0]} saves of a chunk`)
if (report.tried < count) console.log('no land is left')
process.exit(passed && report.tried > 0 ? 0 : 1)
