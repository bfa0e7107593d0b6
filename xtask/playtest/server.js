// A server on loopback, and clients that it sends from spot to spot.

import { on, once } from 'node:events'

import squid from 'flying-squid'
import defaults from 'flying-squid/config/default-settings.json' with { type: 'json' }
import mineflayer from 'mineflayer'
import { Vec3 } from 'vec3'

import { standAndWalk } from './client.js'
import { chunksAround } from './land.js'

const HOST = '127.0.0.1'
// Many clients in one process can keep it busy for a long time.
const PATIENCE_MS = 600_000

export async function startServer (land, clients) {
  const server = squid.createMCServer({
    ...defaults,
    host: HOST,
    port: 0,
    version: land.version,
    'online-mode': false,
    'max-players': clients,
    'view-distance': 1,
    gameMode: 0,
    logging: false,
    // Without this the server swallows errors, and exits as if all went well.
    debug: () => {},
    kickTimeout: PATIENCE_MS,
    worldFolder: undefined,
    generation: { name: 'superflat', options: {} }
  })
  server.log = () => {}
  server.on('error', error => { throw error })
  // Players do not see each other, and get the chunks of their routes and no others.
  server.on('newPlayer', player => {
    player._writeOthersNearby = player.worldSendRestOfChunks = () => {}
  })
  await server.waitForReady(PATIENCE_MS)
  return server
}

export class Client {
  static async join (server, land, username) {
    const options = { host: HOST, port: server.listeningPort, version: land.version, auth: 'offline' }
    const bot = mineflayer.createBot({ ...options, username, checkTimeoutInterval: PATIENCE_MS })
    bot.on('end', reason => bot.emit('error', new Error(`${username} was disconnected: ${reason}`)))
    await once(bot, 'spawn')
    // The server puts a player back at the spawn point once they have first moved.
    await bot.waitForTicks(20)
    return Object.assign(new Client(), { bot, land, player: server.getPlayer(username) })
  }

  // Goes to the spot, stands, and walks along the columns. Throws a Mishap if that goes wrong.
  async visit (spot, columns) {
    const { land } = this
    const around = [spot, ...columns].flatMap(({ x, z }) => [...chunksAround(x, z, 2)])
    const chunks = new Map(around.filter(at => land.chunk(...at)).map(at => [String(at), at]))
    for (const at of chunks.values()) await this.player.sendChunk(...at, land.chunk(...at))
    await this.#teleport(new Vec3(spot.x + 0.5, spot.y, spot.z + 0.5))
    this.#unloadAllBut(chunks)
    await standAndWalk(this.bot, land, spot, columns)
  }

  async #teleport (target) {
    const moves = on(this.bot, 'forcedMove')
    this.player.sendSelfPosition(target)
    for await (const _ of moves) {
      if (this.bot.entity.position.distanceTo(target) < 0.5) return
    }
  }

  #unloadAllBut (chunks) {
    for (const [name, at] of this.chunks ?? []) {
      if (!chunks.has(name)) this.player._client.write('unload_chunk', { chunkX: at[0], chunkZ: at[1] })
    }
    this.chunks = chunks
  }
}
