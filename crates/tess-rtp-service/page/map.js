// The map: its canvas, its layers, and what is written in its corners.

import { Camera } from "./camera.js";
import { find, part, setText } from "./dom.js";
import { drawGrid, drawMarks } from "./marks.js";
import { blank, drawKey } from "./symbols.js";
import { Tiles } from "./tiles.js";
import { counted } from "./words.js";

/** @import { Shown } from "./marks.js" */
/** @import { Layer } from "./tiles.js" */

/** @type {Layer[]} From the bottom up. */
const TILE_LAYERS = ["terrain", "verdicts", "claims", "borders", "area"];

export class WorldMap {
  canvas = find("canvas", HTMLCanvasElement);
  camera = new Camera();
  #switches = [...part("layers").querySelectorAll("input")];
  /** @type {Tiles | null} */
  #tiles = null;
  /** @type {Shown} */
  #shown = { marks: null, arrivals: [], islands: [], spawn: null, checked: null };
  #isDue = false;

  constructor() {
    drawKey();
    this.measure();
    new ResizeObserver(() => this.measure()).observe(this.canvas);
    this.camera.addEventListener("move", () => this.redraw());
    part("layers").addEventListener("change", () => this.redraw());
    this.canvas.addEventListener("pointermove", (event) => {
      const { x, z } = this.camera.columnAt(event.offsetX, event.offsetY);
      setText("pointer", `x ${x}  z ${z}`);
    });
    this.canvas.addEventListener("pointerleave", () => setText("pointer", ""));
  }

  /** The names of the layers that are off. */
  get hidden() {
    return this.#switches.filter((box) => !box.checked).map((box) => box.name);
  }

  set hidden(names) {
    for (const box of this.#switches) box.checked = !names.includes(box.name);
    this.redraw();
  }

  /** Fits the camera to the canvas. */
  measure() {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
    this.redraw();
  }

  /** @param {string | null} area Whose tiles to show, if any. */
  open(area) {
    this.#tiles?.close();
    this.#tiles = area === null ? null : new Tiles(area, () => this.redraw());
    this.redraw();
  }

  /** @param {Partial<Shown>} changes */
  show(changes) {
    Object.assign(this.#shown, changes);
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw() {
    const [camera, tiles, hidden] = [this.camera, this.#tiles, this.hidden];
    const context = blank(this.canvas, camera.width, camera.height);
    this.canvas.ariaBusy = "true";
    if (!tiles) return;
    const isOn = (/** @type {string} */ layer) => !hidden.includes(layer);
    const layers = TILE_LAYERS.filter(isOn);
    tiles.want(layers, camera);

    drawGrid(context, camera, 2 ** Math.max(4, Math.round(camera.zoom) + 6), "#ffffff0d");
    const { tiles: missing, regions } = tiles.progress;
    // Verdicts are faint, to let terrain through. Where there is none they show at full strength.
    if (isOn("verdicts") && (missing + regions > 0 || !isOn("terrain"))) {
      for (let coat = 0; coat < 5; coat++) tiles.draw(context, "verdicts", camera);
    }
    for (const layer of layers) tiles.draw(context, layer, camera);
    if (camera.zoom <= -2) drawGrid(context, camera, 16, "#00000038");
    drawMarks(context, camera, this.#shown, isOn);

    this.canvas.ariaBusy = String(missing + regions > 0);
    const loading = regions > 0 ? `Drawing: ${counted(regions, "region")} to go` : missing > 0 ? "Loading…" : "";
    setText("progress", tiles.fault || loading);
    this.#writeScale();
  }

  #writeScale() {
    const least = 90 * this.camera.blocksPerPixel;
    const power = 10 ** Math.floor(Math.log10(least));
    const blocks = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
    setText("scale", counted(blocks, "block"));
    part("scale").style.width = `${blocks / this.camera.blocksPerPixel}px`;
  }
}
