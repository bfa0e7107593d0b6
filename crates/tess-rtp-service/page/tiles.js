// Fetching the tiles in view, keeping them fresh, and drawing them.

import { explain, Refusal, request } from "./api.js";
import { clamp } from "./camera.js";

/** @import { Camera } from "./camera.js" */

/** @typedef {"terrain" | "verdicts" | "claims" | "borders" | "area"} Layer */
/** @typedef {{ layer: Layer, zoom: number, x: number, z: number }} TileId */

/**
 * @typedef {object} Tile
 * @property {string} path
 * @property {ImageBitmap | null} picture
 * @property {string} tag
 * @property {number} regionsLeft
 * @property {number} due When to ask for it next.
 * @property {boolean} isLoading
 */

const SIDE = 512;
/** @type {Record<Layer, [number, number]>} */
const ZOOMS = { terrain: [0, 16], verdicts: [-4, 16], claims: [-4, 9], borders: [-4, 16], area: [-4, 16] };
/** Terrain takes longest, so it comes last. */
const URGENCY = { verdicts: 0, area: 1, borders: 2, claims: 3, terrain: 4 };
/** A browser opens six connections to a host, and the other requests need some. */
const AT_ONCE = 3;
/** Beside those in view. Each takes a megabyte. */
const SPARE_TILES = 96;
const FRESH_MS = 5000;
const RETRY_MS = 1500;

/** @param {TileId} id */
function pathOf({ layer, zoom, x, z }) {
  return `${layer}/${zoom}/${x}/${z}.png`;
}

/**
 * To a whole pixel of the screen, so that no seam shows between tiles.
 * @param {number} pixels
 */
function snap(pixels) {
  return Math.round(pixels * devicePixelRatio) / devicePixelRatio;
}

/**
 * The tiles of a layer that are in view, at the zoom that suits it.
 * @param {Layer} layer
 * @param {Camera} camera
 * @returns {TileId[]}
 */
function inView(layer, camera) {
  const zoom = clamp(Math.round(camera.zoom), ...ZOOMS[layer]);
  if (camera.zoom > zoom + 1) return [];
  const box = camera.visible();
  const tileOf = (/** @type {number} */ block) => Math.floor(block / (SIDE * 2 ** zoom));
  const ids = [];
  for (let z = tileOf(box.min_z); z <= tileOf(box.max_z); z++) {
    for (let x = tileOf(box.min_x); x <= tileOf(box.max_x); x++) ids.push({ layer, zoom, x, z });
  }
  return ids;
}

/** The tiles of one area. */
export class Tiles {
  #area;
  #changed;
  /** @type {Map<string, Tile>} Those that were in view last are at the end. */
  #tiles = new Map();
  /** @type {Tile[]} */
  #wanted = [];
  #loading = 0;
  #timer;
  /** Why the last tile could not be drawn. */
  fault = "";

  /**
   * @param {string} area
   * @param {() => void} changed
   */
  constructor(area, changed) {
    this.#area = area;
    this.#changed = changed;
    this.#timer = window.setInterval(() => this.#fetchDue(), 500);
  }

  close() {
    window.clearInterval(this.#timer);
    this.#wanted = [];
    this.#forget(0);
  }

  /** What is still missing in the view. */
  get progress() {
    return {
      tiles: this.#wanted.filter((tile) => !tile.picture).length,
      regions: this.#wanted.reduce((sum, tile) => sum + tile.regionsLeft, 0),
    };
  }

  /**
   * @param {Layer[]} layers
   * @param {Camera} camera
   */
  want(layers, camera) {
    const ids = layers.toSorted((a, b) => URGENCY[a] - URGENCY[b]).flatMap((layer) => inView(layer, camera));
    this.#wanted = ids.map(pathOf).map((path) => {
      const tile = this.#tiles.get(path) ?? { path, picture: null, tag: "", regionsLeft: 0, due: 0, isLoading: false };
      this.#tiles.delete(path);
      this.#tiles.set(path, tile);
      return tile;
    });
    this.#forget(ids.length + SPARE_TILES);
    this.#fetchDue();
  }

  /**
   * Where a tile is missing, those of the zooms beside it stand in.
   * @param {CanvasRenderingContext2D} context
   * @param {Layer} layer
   * @param {Camera} camera
   */
  draw(context, layer, camera) {
    for (const id of inView(layer, camera)) {
      const tile = this.#tiles.get(pathOf(id));
      // Terrain is opaque, so its holes can be filled from below.
      const needsStandIn = !tile?.picture || (layer === "terrain" && tile.regionsLeft > 0);
      if (needsStandIn && !this.#drawFurther(context, id, camera)) {
        for (const quarter of [0, 1, 2, 3]) {
          const closer = { layer, zoom: id.zoom - 1, x: 2 * id.x + (quarter & 1), z: 2 * id.z + (quarter >> 1) };
          this.#drawPart(context, closer, 0, camera);
        }
      }
      this.#drawPart(context, id, 0, camera);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {TileId} id
   * @param {Camera} camera
   */
  #drawFurther(context, id, camera) {
    return [1, 2, 3, 4].some((steps) => this.#drawPart(context, id, steps, camera));
  }

  /**
   * Draws the place of a tile from the one that is so many zooms further out. Returns whether that is here.
   * @param {CanvasRenderingContext2D} context
   * @param {TileId} id
   * @param {number} steps
   * @param {Camera} camera
   */
  #drawPart(context, { layer, zoom, x, z }, steps, camera) {
    const picture = this.#tiles.get(pathOf({ layer, zoom: zoom + steps, x: x >> steps, z: z >> steps }))?.picture;
    if (!picture) return false;
    const [blocks, part, within] = [SIDE * 2 ** zoom, SIDE >> steps, (1 << steps) - 1];
    const [left, top] = [snap(camera.left(x * blocks)), snap(camera.top(z * blocks))];
    const [width, height] = [snap(camera.left((x + 1) * blocks)) - left, snap(camera.top((z + 1) * blocks)) - top];
    context.imageSmoothingEnabled = width * devicePixelRatio < 1.99 * part;
    context.drawImage(picture, (x & within) * part, (z & within) * part, part, part, left, top, width, height);
    return true;
  }

  /** @param {number} keep */
  #forget(keep) {
    for (const [path, tile] of this.#tiles) {
      if (this.#tiles.size <= keep) return;
      tile.picture?.close();
      this.#tiles.delete(path);
    }
  }

  #fetchDue() {
    if (document.hidden) return;
    const due = this.#wanted.filter((tile) => !tile.isLoading && tile.due <= performance.now());
    for (const tile of due.toSorted((a, b) => a.due - b.due).slice(0, AT_ONCE - this.#loading)) void this.#fetch(tile);
  }

  /** @param {Tile} tile */
  async #fetch(tile) {
    tile.isLoading = true;
    this.#loading += 1;
    const before = [tile.tag, tile.regionsLeft, this.fault].join();
    try {
      const path = `v1/tiles/${encodeURIComponent(this.#area)}/${tile.path}`;
      const answer = await request(path, tile.tag ? { "If-None-Match": tile.tag } : {});
      if (answer.status !== 304) {
        const picture = await createImageBitmap(await answer.blob());
        tile.picture?.close();
        tile.picture = picture;
        tile.tag = answer.headers.get("ETag") ?? "";
      }
      tile.regionsLeft = Number(answer.headers.get("Regions-Left"));
      tile.due = performance.now() + (tile.regionsLeft > 0 ? 0 : FRESH_MS);
      this.fault = "";
    } catch (error) {
      tile.due = performance.now() + RETRY_MS;
      if (error instanceof Refusal && error.status === 500) this.fault = explain(error);
    }
    tile.isLoading = false;
    this.#loading -= 1;
    if (before !== [tile.tag, tile.regionsLeft, this.fault].join()) this.#changed();
    this.#fetchDue();
  }
}
