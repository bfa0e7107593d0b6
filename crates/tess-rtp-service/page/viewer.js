// The chosen area: what is asked about it, and where the answers go.

import { writeAddress } from "./address.js";
import { explain, get, Refusal } from "./api.js";
import { CheckCard } from "./check.js";
import { find, part, setText } from "./dom.js";
import { listen } from "./gestures.js";
import { WorldMap } from "./map.js";
import { showAreas, showClaims, showFaults, showHealth, showHistory, showKinds, showSupply } from "./panel.js";
import { Poll } from "./poll.js";
import { parsePlace } from "./words.js";

/** @import { Address } from "./address.js" */
/** @import { Arrival, Box, Land, Marks, Point, Status } from "./types.js" */

const REFRESH_MS = 4000;
/** How long the map or the typing must rest before it is acted on. */
const REST_MS = 200;
const HISTORY_ROWS = 50;
/** A place is shown at four pixels a block, unless the map is closer. */
const CLOSE = -2;
/** The first view is of the land alone if the area is so many times as wide. */
const SPECK = 32;
/** @type {Box} */
const ORIGIN = { min_x: -512, min_z: -512, max_x: 511, max_z: 511 };
const MAKE_LAND = "Explore or pregenerate it, or start the service with --generate.";
const AWAIT_LAND = "What the game generates shows here once it is saved.";

/** @param {Box} box */
function side(box) {
  return Math.max(box.max_x - box.min_x, box.max_z - box.min_z);
}

export class Viewer {
  #map = new WorldMap();
  #check = new CheckCard();
  #search = find("player", HTMLInputElement);
  /** @type {string | null} */
  #area = null;
  /** @type {Status | null} */
  #status = null;
  /** @type {Land | null} */
  #land = null;
  /** Whether the camera has been put anywhere in this area. */
  #isPlaced = false;
  #addressTimer = 0;
  #noticed;
  /** What the map should say in place of land. */
  notice = "Loading the map…";

  #landPoll = new Poll({
    ask: () => /** @type {Promise<Land>} */ (get("land", { area: this.#area ?? "" })),
    show: (land) => this.#showLand(land),
    fail: (error) => {
      if (error instanceof Refusal && error.status === 500) this.#setNotice(`Cannot read the land: ${explain(error)}`);
    },
    pause: (land) => (land && land.regions_left > 0 ? 300 : REFRESH_MS),
  });

  #marksPoll = new Poll({
    ask: () => /** @type {Promise<Marks>} */ (get("marks", { area: this.#area ?? "", ...this.#map.camera.visible() })),
    show: (marks) => this.#showMarks(marks),
    fail: () => {},
    pause: () => REFRESH_MS,
  });

  #historyPoll = new Poll({
    ask: async () => {
      // A player is looked for in every area.
      const player = this.#search.value.trim();
      /** @type {{ history: Arrival[] }} */
      const answer = await get("history", { limit: HISTORY_ROWS, ...(player ? { player } : { area: this.#area ?? "" }) });
      return answer.history;
    },
    show: (arrivals) => this.#showHistory(arrivals),
    fail: (error) => {
      if (error instanceof Refusal) this.#showHistory([]);
      setText("history-note", `Cannot search the history: ${explain(error)}`);
    },
    pause: () => REFRESH_MS,
  });

  /** @param {() => void} noticed Called when the notice has changed. */
  constructor(noticed) {
    this.#noticed = noticed;
    const { camera, canvas } = this.#map;
    listen(canvas, camera, (column) => this.#checkColumn(column));
    camera.addEventListener("move", () => this.#moved());
    part("layers").addEventListener("change", () => this.#saveAddress());
    part("zoom-in").addEventListener("click", () => camera.zoomIn(1));
    part("zoom-out").addEventListener("click", () => camera.zoomIn(-1));
    part("fit-area").addEventListener("click", () => camera.fit(this.#land?.area ?? this.#land?.land ?? ORIGIN));
    part("fit-land").addEventListener("click", () => camera.fit(this.#land?.land ?? ORIGIN));
    part("check-close").addEventListener("click", () => this.#closeCheck());
    part("map").addEventListener("keydown", (event) => event.key === "Escape" && this.#closeCheck());
    this.#search.addEventListener("input", () => this.#historyPoll.restart(REST_MS));

    const select = find("area", HTMLSelectElement);
    select.addEventListener("change", () => this.#choose(select.value));
    const typed = find("place", HTMLInputElement);
    typed.addEventListener("input", () => typed.setCustomValidity(""));
    part("go").addEventListener("submit", (event) => {
      event.preventDefault();
      const column = parsePlace(typed.value);
      if (column) return this.#visit(column);
      typed.setCustomValidity("Type x and z, or x, y and z, within 30 million: 120 -340");
      typed.reportValidity();
    });
  }

  get isOpen() {
    return this.#area !== null;
  }

  /**
   * @param {Address} address
   * @param {Status} status
   */
  open({ area, view, hidden, checked }, status) {
    this.#status = status;
    const name = status.areas.find((it) => it.name === area)?.name ?? status.default_area;
    this.#map.measure();
    this.#map.hidden = hidden;
    if (name !== this.#area) this.#choose(name);
    if (view) this.#map.camera.moveTo(view);
    this.#checkColumn(checked);
  }

  close() {
    for (const poll of [this.#landPoll, this.#marksPoll, this.#historyPoll]) poll.stop();
    window.clearTimeout(this.#addressTimer);
    this.#check.open("", null);
    this.#map.open(null);
    this.#area = null;
  }

  /** @param {Status} status */
  showStatus(status) {
    this.#status = status;
    const area = status.areas.find(({ name }) => name === this.#area);
    // A changed config may have taken it away.
    if (!area) return this.#choose(status.default_area);
    showAreas(status, area.name);
    showHealth(status);
    showFaults(status, this.#land);
    showSupply(area, this.#land);
    this.#map.show({ islands: status.game?.generating?.islands.filter((it) => it.area === area.name) ?? [] });
  }

  /** @param {string} area */
  #choose(area) {
    if (!this.#status?.areas.some(({ name }) => name === area)) return;
    this.close();
    this.#area = area;
    this.#land = null;
    this.#isPlaced = false;
    document.title = `${area} · rtp`;
    this.#map.show({ spawn: null, checked: null, arrivals: [] });
    this.#showMarks(null);
    showKinds(null);
    this.showStatus(this.#status);
    this.#setNotice("Loading the map…");
    this.#landPoll.restart();
    this.#historyPoll.restart();
  }

  #moved() {
    if (this.#area === null) return;
    if (!this.#isPlaced) this.#map.open(this.#area);
    this.#marksPoll.restart(this.#isPlaced ? REST_MS : 0);
    this.#isPlaced = true;
    this.#saveAddress();
  }

  /** @param {Land} land */
  #showLand(land) {
    this.#land = land;
    if (!this.#isPlaced) {
      const isSpeck = land.area && land.land && side(land.area) > SPECK * side(land.land);
      this.#map.camera.fit((isSpeck ? land.land : (land.area ?? land.land)) ?? ORIGIN);
    }
    this.#map.show({ spawn: land.spawn });
    showKinds(land);
    if (this.#status) this.showStatus(this.#status);
    const isGenerating = Boolean(this.#status?.game?.generating);
    this.#setNotice(land.land ? "" : `This area has no open land yet. ${isGenerating ? AWAIT_LAND : MAKE_LAND}`);
  }

  /** @param {Marks | null} marks */
  #showMarks(marks) {
    this.#map.show({ marks });
    showClaims(marks, (box) => {
      this.#map.camera.fit(box);
      this.#map.camera.zoomIn(-0.5);
      this.#map.canvas.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Arrival[]} arrivals */
  #showHistory(arrivals) {
    this.#map.show({ arrivals: arrivals.filter(({ area }) => area === this.#area) });
    showHistory(arrivals, this.#search.value.trim(), (arrival) => {
      if (arrival.area !== this.#area) this.#choose(arrival.area);
      this.#visit(arrival);
    });
  }

  /** @param {Point} column */
  #visit(column) {
    const { camera, canvas } = this.#map;
    camera.moveTo({ x: column.x + 0.5, z: column.z + 0.5, zoom: Math.min(camera.zoom, CLOSE) });
    // On a small screen the card covers the middle.
    if (camera.width < 760 && camera.height < 600) camera.pan(0, camera.height / 4);
    this.#checkColumn(column);
    canvas.scrollIntoView({ block: "nearest" });
  }

  /** @param {Point | null} column */
  #checkColumn(column) {
    this.#check.open(this.#area ?? "", column);
    this.#map.show({ checked: column });
    this.#saveAddress();
  }

  #closeCheck() {
    this.#checkColumn(null);
    this.#map.canvas.focus();
  }

  /** @param {string} notice */
  #setNotice(notice) {
    this.notice = notice;
    this.#noticed();
  }

  #saveAddress() {
    window.clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => {
      const { camera, hidden } = this.#map;
      writeAddress({ area: this.#area, view: this.#isPlaced ? camera : null, hidden, checked: this.#check.column });
    }, REST_MS);
  }
}
