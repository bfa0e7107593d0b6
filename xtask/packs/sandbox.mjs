// A datapack in DatapackSandbox, an interpreter that others wrote, with its one player, Steve.

import assert from 'node:assert/strict'
import { readFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const ASSETS = new URL('node_modules/@datapack-sandbox/vitepress-playground/dist/assets/', import.meta.url)

/**
 * What the sandbox cannot run as the game does, and what it gets in its place.
 * @type {{why: string, from: RegExp, to: string}[]}
 */
const REWRITES = [
  {
    why: 'it has no `execute summon`, the one way to reach an entity in a chunk that is not loaded',
    from: /^(execute(?: .*)?) summon minecraft:marker run (function \S+)$/,
    to: '$1 run summon minecraft:marker ~ ~ ~ {Tags:["new"]}\nexecute as @e[type=minecraft:marker,tag=new] at @s run $2',
  },
  { why: 'it has no `execute on passengers`', from: /^execute on passengers .*$/, to: '' },
  { why: 'it misreads `path{filter}`', from: /job\{dimension:"[^"]*"\}/, to: 'job.dimension' },
]

/** @typedef {{ok: boolean, error?: {message: string}, outputs?: {text: string, channel: string}[]}} Outcome */

/**
 * The part of the sandbox's interface that is used here. Its answers are JSON.
 * @typedef {object} Core
 * @property {(path: string, text: string) => void} upsertDatapackEntry
 * @property {() => void} beginExecution
 * @property {(command: string, line: number) => string} executeLineSafe
 * @property {() => string} finishExecution
 * @property {() => string} runLoad
 * @property {(ticks: number, tickFunction: null) => string} runTicks
 * @property {() => string} snapshot
 */

/**
 * The interpreter lies in a web worker, which exports nothing.
 * @returns {Promise<(release: string, commands: number, outputs: number, bytes: number) => Core>}
 */
async function interpreter() {
  const [worker] = readdirSync(ASSETS)
  const source = readFileSync(new URL(worker, ASSETS), 'utf8')
  const name = source.match(/createSession: (\w+),/)?.[1]
  const copy = new URL('interpreter.mjs', import.meta.url)
  writeFileSync(copy, `${source}\nexport { ${name} as createSession }\n`)
  Object.assign(globalThis, { self: { addEventListener() {} } })
  return (await import(copy.href)).createSession
}

const createSession = await interpreter()

export class Sandbox {
  /** @type {Core} */
  #core
  /** @type {string[]} */
  #told = []
  /** How many lines were changed, by the reason. @type {Map<string, number>} */
  rewritten = new Map()
  lines = 0

  /**
   * @param {string} release
   * @param {string} folder The pack, unzipped.
   */
  constructor(release, folder) {
    this.#core = createSession(release, 1_000_000, 100_000, 1 << 26)
    const overlays = JSON.parse(readFileSync(join(folder, 'pack.mcmeta'), 'utf8')).overlays.entries
    // It knows no overlays, and all of them are for the pack's own release.
    for (const root of ['.', ...overlays.map((/** @type {{directory: string}} */ it) => it.directory)]) {
      const paths = readdirSync(join(folder, root, 'data'), { recursive: true, encoding: 'utf8' })
      // It would also read the folders that only games before 1.21 do.
      for (const path of paths.filter((it) => /\.(json|mcfunction)$/.test(it) && !it.includes('/functions/'))) {
        const text = readFileSync(join(folder, root, 'data', path), 'utf8')
        this.#core.upsertDatapackEntry(`data/${path}`, path.endsWith('.json') ? text : this.#rewrite(text))
      }
    }
    this.#take(this.#core.runLoad())
  }

  /** @param {string} text */
  #rewrite(text) {
    const lines = text.split('\n').filter((line) => line && !line.startsWith('#'))
    this.lines += lines.length
    const rewrite = (/** @type {string} */ line) => {
      for (const { why, from, to } of REWRITES.filter((it) => it.from.test(line))) {
        this.rewritten.set(why, (this.rewritten.get(why) ?? 0) + 1)
        line = line.replace(from, to)
      }
      return line
    }
    return lines.map(rewrite).join('\n')
  }

  /** @param {string} answer */
  #take(answer) {
    /** @type {Outcome} */
    const { error, outputs = [] } = JSON.parse(answer)
    assert.equal(error?.message, undefined)
    this.#told.push(...outputs.filter((it) => it.channel === 'chat').map((it) => it.text))
  }

  /** @param {string} command */
  run(command) {
    this.#core.beginExecution()
    this.#take(this.#core.executeLineSafe(command, 1))
    this.#take(this.#core.finishExecution())
  }

  /** @param {number} ticks */
  tick(ticks) {
    this.#take(this.#core.runTicks(ticks, null))
  }

  /** What was said in the chat since the last call. */
  told() {
    return this.#told.splice(0)
  }

  /** The whole world, as the sandbox shows it. */
  world() {
    return JSON.parse(this.#core.snapshot())
  }
}
