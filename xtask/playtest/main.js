// Usage: node main.js REGION_FOLDER SPOTS.csv [--clients N] [--distance BLOCKS]
// With --clients 0 only the physics engine runs. Exits with 1 if anybody came to grief.

import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'

import { Land } from './land.js'
import { Report } from './report.js'
import { RouteFinder } from './route.js'

const { values, positionals: [regions, list] } = parseArgs({
  allowPositionals: true,
  options: { clients: { type: 'string', default: '40' }, distance: { type: 'string', default: '32' } }
})

// The first three columns of rtp's CSV are x, y and z.
function readSpots () {
  const [header, ...rows] = fs.readFileSync(list, 'utf8').trim().split('\n')
  if (!header.startsWith('x,y,z') || rows.length === 0) throw new Error(`${list}: expected spots as CSV`)
  return rows.map(row => row.split(',', 3).map(Number)).map(([x, y, z]) => ({ x, y, z }))
}

async function playOnServer (land, routes, count) {
  const { Client, startServer } = await import('./server.js')
  const server = await startServer(land, count)
  const report = new Report(`client ${land.version}`)
  const clients = []
  while (clients.length < count) clients.push(await Client.join(server, land, `player${clients.length}`))
  const waiting = routes.values()
  await Promise.all(clients.map(async client => {
    for (const { spot, columns } of waiting) await report.attempt(spot, () => client.visit(spot, columns))
  }))
  return report.finish()
}

const spots = readSpots()
const distance = Number(values.distance)
const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'rtp-playtest-'))
process.on('exit', () => fs.rmSync(copy, { recursive: true }))
for (const name of fs.readdirSync(regions).filter(it => it.endsWith('.mca'))) {
  fs.writeFileSync(path.join(copy, name), fs.readFileSync(path.join(regions, name)))
}

const land = await Land.open(copy, spots[0])
const finder = new RouteFinder(land, distance)
const physics = new Report(`physics ${land.version}`)
const routes = []
for (const spot of spots) {
  await land.load(spot, Math.ceil((distance + 4) / 16))
  await physics.attempt(spot, () => routes.push({ spot, ...finder.find(spot) }))
}
let passed = physics.finish()
console.log(`${routes.filter(route => route.short).length} of the ways end sooner, at land that is not generated`)

const clients = Math.min(Number(values.clients), routes.length)
if (clients > 0) passed = await playOnServer(land, routes, clients) && passed
process.exit(passed ? 0 : 1)
