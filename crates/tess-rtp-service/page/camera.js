// Which part of the world the map shows. North is up, and a pixel is one of CSS.

/** @import { Box, Point } from "./types.js" */

const WORLD = 29_999_999;
const CLOSEST = -5;
const FURTHEST = 16;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

export class Camera extends EventTarget {
  x = 0;
  z = 0;
  /** A pixel is 2 to this power blocks wide, as in the address of a tile. */
  zoom = 0;
  width = 1;
  height = 1;

  get blocksPerPixel() {
    return 2 ** this.zoom;
  }

  /** @param {Point & { zoom?: number }} view */
  moveTo({ x, z, zoom = this.zoom }) {
    this.x = clamp(x, -WORLD, WORLD);
    this.z = clamp(z, -WORLD, WORLD);
    this.zoom = clamp(zoom, CLOSEST, FURTHEST);
    this.dispatchEvent(new Event("move"));
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.moveTo(this.blockAt(this.width / 2 + right, this.height / 2 + down));
  }

  /**
   * Keeps the block under a pixel where it is.
   * @param {number} steps Each halves the width of a pixel.
   */
  zoomIn(steps, left = this.width / 2, top = this.height / 2) {
    const fixed = this.blockAt(left, top);
    const zoom = clamp(this.zoom - steps, CLOSEST, FURTHEST);
    const shrunk = 2 ** (zoom - this.zoom);
    this.moveTo({ x: fixed.x + (this.x - fixed.x) * shrunk, z: fixed.z + (this.z - fixed.z) * shrunk, zoom });
  }

  /** @param {Box} box */
  fit(box) {
    const [width, depth] = [box.max_x + 1 - box.min_x, box.max_z + 1 - box.min_z];
    const zoom = Math.max(-3, Math.log2(1.08 * Math.max(width / this.width, depth / this.height)));
    this.moveTo({ x: box.min_x + width / 2, z: box.min_z + depth / 2, zoom });
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {Point}
   */
  blockAt(left, top) {
    return {
      x: this.x + (left - this.width / 2) * this.blocksPerPixel,
      z: this.z + (top - this.height / 2) * this.blocksPerPixel,
    };
  }

  /**
   * The whole block under a pixel, or the nearest in the world.
   * @param {number} left
   * @param {number} top
   * @returns {Point}
   */
  columnAt(left, top) {
    const { x, z } = this.blockAt(left, top);
    return { x: clamp(Math.floor(x), -WORLD, WORLD), z: clamp(Math.floor(z), -WORLD, WORLD) };
  }

  /** @param {number} x */
  left(x) {
    return (x - this.x) / this.blocksPerPixel + this.width / 2;
  }

  /** @param {number} z */
  top(z) {
    return (z - this.z) / this.blocksPerPixel + this.height / 2;
  }

  /** @returns {Box} */
  visible() {
    const [min, max] = [this.columnAt(0, 0), this.columnAt(this.width, this.height)];
    return { min_x: min.x, min_z: min.z, max_x: max.x, max_z: max.z };
  }
}
