// The blocks of a region folder, read by the client's own libraries and by none of rtp's code.

import fs from 'node:fs'
import path from 'node:path'

import minecraftData from 'minecraft-data'
import nbt from 'prismarine-nbt'
import provider from 'prismarine-provider-anvil'
import RegionFile from 'prismarine-provider-anvil/src/region.js'

const FINISHED = new Set([undefined, 'full', 'minecraft:full', 'postprocessed', 'fullchunk'])
const AIR = { name: 'air', type: 0, shapes: [], boundingBox: 'empty', getProperties: () => ({}) }

export class Land {
  #folder
  #files = new Map()
  #chunks = new Map()
  #states = new Map()
  #decode

  // The library opens region files for writing, so the folder must be a copy.
  static async open (folder, { x, z }) {
    const land = new Land()
    land.#folder = folder
    const saved = (await land.#read(x >> 4, z >> 4))?.value.DataVersion?.value
    const releases = minecraftData.versions.pc.filter(it => /^[\d.]+$/.test(it.minecraftVersion))
    land.version = saved ? releases.find(it => it.dataVersion === saved)?.minecraftVersion : '1.8.8'
    if (!land.version) throw new Error(`no release of the game has the DataVersion ${saved}`)
    land.#decode = provider.chunk(land.version).nbtChunkToPrismarineChunk
    return land
  }

  async #read (x, z) {
    const name = path.join(this.#folder, `r.${x >> 5}.${z >> 5}.mca`)
    if (!this.#files.has(name)) {
      const file = fs.existsSync(name) ? new RegionFile(name) : null
      await file?.initialize()
      this.#files.set(name, file)
    }
    return this.#files.get(name)?.read(x & 31, z & 31)
  }

  // Reads the chunks within this many of a block's own.
  async load ({ x, z }, radius) {
    for (const [chunkX, chunkZ] of chunksAround(x, z, 16 * radius)) {
      if (this.#chunks.has(key(chunkX, chunkZ))) continue
      const tag = await this.#read(chunkX, chunkZ)
      const status = tag && (tag.value.Level ?? tag).value.Status
      const isFinished = tag && FINISHED.has(status && nbt.simplify(status))
      // The library fails on a section that holds only light.
      const sections = tag?.value.sections?.value
      if (sections) sections.value = sections.value.filter(section => section.block_states)
      this.#chunks.set(key(chunkX, chunkZ), isFinished ? this.#decode(tag) : null)
    }
  }

  // A chunk that was loaded, or null if the game has not finished it.
  chunk (x, z) {
    const chunk = this.#chunks.get(key(x, z))
    if (chunk === undefined) throw new Error(`chunk ${x}, ${z} was not loaded`)
    return chunk
  }

  isGenerated (x, z) {
    return this.chunk(x >> 4, z >> 4) !== null
  }

  // What is known of the block that holds a point, apart from its position.
  state (x, y, z) {
    const at = { x: Math.floor(x) & 15, y: Math.floor(y), z: Math.floor(z) & 15 }
    const chunk = this.chunk(Math.floor(x) >> 4, Math.floor(z) >> 4)
    const bottom = chunk?.minY ?? 0
    if (!chunk || at.y < bottom || at.y >= bottom + (chunk.worldHeight ?? 256)) return AIR
    const id = chunk.getBlockStateId(at)
    if (!this.#states.has(id)) this.#states.set(id, chunk.getBlock(at))
    return this.#states.get(id)
  }

  // As the physics engine asks.
  getBlock (at) {
    const state = this.state(at.x, at.y, at.z)
    const { type, metadata, shapes, boundingBox, isWaterlogged, _properties } = state
    const getProperties = () => state.getProperties()
    const position = at.floored()
    return { type, metadata, shapes, boundingBox, isWaterlogged, _properties, getProperties, position }
  }
}

// The chunks that hold a block within this distance of a column.
export function * chunksAround (x, z, distance) {
  for (let chunkX = (x - distance) >> 4; chunkX <= (x + distance) >> 4; chunkX++) {
    for (let chunkZ = (z - distance) >> 4; chunkZ <= (z + distance) >> 4; chunkZ++) {
      yield [chunkX, chunkZ]
    }
  }
}

function key (x, z) {
  return x * 2 ** 23 + z
}
