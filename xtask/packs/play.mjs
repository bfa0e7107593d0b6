// Plays the pack of play.toml in DatapackSandbox, and exits with 1 if it does not do what it should.
//
//     node play.mjs RELEASE FOLDER

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Sandbox } from './sandbox.mjs'

const [release, folder] = process.argv.slice(2)
/** @type {{trigger: string, spots: number[][]}[]} */
const areas = JSON.parse(readFileSync(join(folder, 'rtp.json'), 'utf8')).areas
// The sandbox rounds `data get` toward 0 where the game rounds down, so this is not negative.
const HOME = [5000.5, 70, 4999.5]

/**
 * Where the spot of this index puts a player.
 * @param {string} trigger
 * @param {number} index
 */
function spot(trigger, index) {
  const [, x, y, z] = areas.find((area) => area.trigger === trigger)?.spots[index] ?? []
  return [x + 0.5, y, z + 0.5]
}

/**
 * A world with Steve at home, and ground under the area's first three spots.
 * @param {string} trigger
 */
function start(trigger) {
  const game = new Sandbox(release, folder)
  const ground = JSON.parse(readFileSync(join(folder, `data/${trigger}/tags/block/ground.json`), 'utf8')).values[0].id
  for (const [x, y, z] of [HOME, ...[0, 1, 2].map((index) => spot(trigger, index))].map((at) => at.map(Math.floor))) {
    game.run(`fill ${x - 1} ${y - 1} ${z - 1} ${x + 1} ${y - 1} ${z + 1} ${ground}`)
  }
  game.run(`tp Steve ${HOME.join(' ')}`)
  game.tick(2)
  game.told()
  return game
}

/**
 * @param {Sandbox} game
 * @param {string} trigger
 * @param {number} ticks
 */
function ask(game, trigger, ticks) {
  game.run(`execute as Steve run trigger ${trigger}`)
  game.tick(ticks)
}

/**
 * Steve is there, and the pack has left no marker and no forced chunk behind.
 * @param {Sandbox} game
 * @param {number[]} at
 */
function assertSettled(game, at) {
  const { players, entities, forcedChunks } = game.world()
  assert.deepEqual([players.Steve.x, players.Steve.y, players.Steve.z], at)
  assert.deepEqual(forcedChunks, [])
  assert.ok(entities.every((/** @type {{type: string}} */ it) => it.type !== 'minecraft:marker'))
}

/**
 * @param {Sandbox} game
 * @param {string} command
 */
function resultOf(game, command) {
  game.run(`execute store result score #result rtp.var run ${command}`)
  return game.world().scores['rtp.var']['#result']
}

function mainPath() {
  const game = start('rtp')
  ask(game, 'rtp', 5)
  const [x, , z] = spot('rtp', 0).map(Math.floor)
  assert.deepEqual(game.told(), [`At ${x} ${z}`])
  assertSettled(game, spot('rtp', 0))
  ask(game, 'rtp', 5)
  assert.deepEqual(game.told(), ['You can teleport again in 10 s.'])
  ask(game, 'rtp_back', 200)
  assertSettled(game, HOME)

  game.run(`setblock ${spot('rtp', 1).map(Math.floor).join(' ')} minecraft:lava`)
  ask(game, 'rtp', 10)
  assertSettled(game, spot('rtp', 2))
  // `function rtp:left` is not played: the sandbox's `data get` gives no list's length.
  assert.deepEqual(Object.values(game.world().storage['rtp:state'].used), [3])
  return game
}

function warmUpAndLevels() {
  const game = start('rtp_slow')
  const levels = () => resultOf(game, 'experience query Steve levels')
  ask(game, 'rtp_slow', 50)
  assert.deepEqual(game.told(), ['This teleport costs 2 levels.'])
  game.run('experience add Steve 5 levels')

  const aside = [HOME[0] + 1, HOME[1], HOME[2]]
  // The sandbox keeps no statistics, so the damage is counted for it.
  for (const disturbance of [`tp Steve ${aside.join(' ')}`, 'scoreboard players add Steve rtp_slow.hurt 10']) {
    ask(game, 'rtp_slow', 20)
    game.run(disturbance)
    game.tick(30)
    assert.deepEqual(game.told(), ['Stand still for 2 s.', 'You moved or were hurt, so you stay here.'])
    assertSettled(game, aside)
  }
  ask(game, 'rtp_slow', 39)
  assert.deepEqual([game.world().forcedChunks.length, levels()], [1, 5])
  game.tick(3)
  assertSettled(game, spot('rtp_slow', 0))
  assert.deepEqual([levels(), game.world().players.Steve.tags], [3, ['arrived']])
}

function items() {
  const game = start('rtp_dear')
  for (const [at, left] of /** @type {[number[], number][]} */ ([[HOME, 2], [spot('rtp_dear', 0), 1]])) {
    game.run('give Steve minecraft:diamond 2')
    ask(game, 'rtp_dear', 5)
    assertSettled(game, at)
    assert.equal(resultOf(game, 'clear Steve minecraft:diamond 0'), left)
  }
}

const { rewritten, lines } = mainPath()
warmUpAndLevels()
items()
console.log(`DatapackSandbox plays the pack for ${release}. Of its ${lines} lines, these were rewritten:`)
rewritten.forEach((count, why) => console.log(`  ${count}: ${why}`))
