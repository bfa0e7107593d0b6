// What stands beside the map.

import { element, find, linkRow, part, setText, update } from "./dom.js";
import { claimName } from "./marks.js";
import { blank } from "./symbols.js";
import { ago, counted, duration, grouped, place, rounded } from "./words.js";

/** @import { AreaStatus, Arrival, Box, Generating, Land, Marks, Status } from "./types.js" */

const LISTED_CLAIMS = 50;
const CLAIMS_REMEDY = "Mend or restore that file. The service reads it again within ten seconds.";

/**
 * @param {Status} status
 * @param {string} chosen
 */
export function showAreas({ areas }, chosen) {
  const select = find("area", HTMLSelectElement);
  const options = areas.map(({ name, dimension, exhausted }) => {
    const where = dimension.replace(/^minecraft:/, "");
    const option = element("option", "", `${name} · ${where}${exhausted ? " · no spot left" : ""}`);
    option.value = name;
    return option;
  });
  update(select, options);
  select.value = chosen;
}

/** @param {Status} status */
export function showHealth({ record_up, game_up, game }) {
  const lines = [
    record_up ? state("good", "The record can be reached") : state("bad", "The record cannot be reached"),
    game_up === null
      ? state("", "No game: the service has no RCON")
      : state(game_up ? "good" : "bad", `The game ${game_up ? "can" : "cannot"} be reached`),
  ];
  update(part("health"), game?.generating ? [...lines, generatingState(game.generating)] : lines);
}

/**
 * @param {Status} status
 * @param {Land | null} land
 */
export function showFaults(status, land) {
  const warnings = land?.claim_warnings.map((message) => ({ message, remedy: CLAIMS_REMEDY })) ?? [];
  const faults = [...status.faults, ...warnings];
  part("faults").hidden = faults.length === 0;
  const cards = [...new Set(faults.map(({ remedy }) => remedy))].map((remedy) => {
    const messages = faults.filter((it) => it.remedy === remedy).map(({ message }) => element("p", "", message));
    const parts = (remedy ?? "").split("`").map((text, index) => (index % 2 ? element("code", "", text) : text));
    return element("li", "", ...messages, element("p", "remedy", ...parts));
  });
  update(part("fault-list"), cards);
}

/**
 * @param {string} kind
 * @param {string} text
 */
function state(kind, text) {
  return element("li", `state ${kind}`, text);
}

/** @param {Generating} generating */
function generatingState({ state: now, reason, bytes, limit }) {
  const [used, most] = [bytes, limit].map((size) => grouped(Math.round(size / 2 ** 20)));
  const text = `Generating: ${now}${reason ? `, ${reason}` : ""} (${used} of ${most} MiB)`;
  return state({ stopped: "bad", idle: "good" }[now] ?? "busy", text);
}

/**
 * @param {AreaStatus} area
 * @param {Land | null} land
 */
export function showSupply({ exhausted, last_day, ready, stock }, land) {
  const isCounting = !land || (land.left === 0 && land.regions_left > 0);
  const left = exhausted ? 0 : isCounting ? null : Math.max(land.left, ready);
  const isEstimate = !exhausted && land?.is_estimate;
  setText("left", left === null ? "…" : isEstimate ? `≈ ${rounded(left)}` : grouped(left));
  setText("pace", grouped(last_day));
  setText("lasts", left === null ? "…" : left === 0 ? "Used up" : last_day === 0 ? "No use yet" : duration(left / last_day));
  part("lasts").classList.toggle("error", left !== null && left <= 7 * last_day);
  const waiting = `${counted(ready, "spot")} judged and ready${stock > 0 ? `, and ${grouped(stock)} in the game’s stock` : ""}.`;
  setText("supply", exhausted ? "No spot is left. Widen the area, or have more land generated." : waiting);
}

/** @param {Land | null} land */
export function showKinds(land) {
  const kinds = land?.kinds.filter(({ chunks }) => chunks > 0) ?? [];
  const all = kinds.reduce((sum, { chunks }) => sum + chunks, 0);
  const rows = kinds.map(({ label, chunks, pattern }) => {
    const bar = element("span", "bar");
    bar.style.setProperty("--share", `${Math.max((100 * chunks) / all, 2)}%`);
    return element("li", "", swatch(pattern), element("span", "", label), bar, element("span", "count", grouped(chunks)));
  });
  update(part("kinds"), rows);
  setText("kinds-note", land ? kindsNote(land) : "Counting…");
}

/** @param {Land} land */
function kindsNote({ regions_left, generated_share }) {
  if (regions_left > 0) return `Counting: ${counted(regions_left, "region")} to go.`;
  if (generated_share === null) return "";
  const percent = generated_share > 0 && generated_share < 0.01 ? "Under 1" : Math.round(100 * generated_share);
  return `${percent}% of the area is generated and open to landings.`;
}

/** @param {number[]} pattern The red, green, blue and opacity of 8×8 pixels. */
function swatch(pattern) {
  const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  tile.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pattern), 8), 0, 0);
  const canvas = element("canvas", "symbol");
  const context = blank(canvas, 20, 20);
  context.fillStyle = context.createPattern(tile, "repeat") ?? "";
  context.fillRect(0, 0, 20, 20);
  return canvas;
}

/**
 * @param {Marks | null} marks
 * @param {(box: Box) => void} go
 */
export function showClaims(marks, go) {
  const claims = marks?.claims ?? [];
  part("claims").hidden = claims.length === 0;
  setText("claims-title", `Claims and homes in view: ${grouped(claims.length)}${marks?.more_claims ? " and more" : ""}`);
  const rows = claims.slice(0, LISTED_CLAIMS).map((claim) => {
    const cells = [element("span", "name", claimName(claim)), element("span", "detail", claim.source)];
    return linkRow(JSON.stringify(claim), () => go(claim), ...cells);
  });
  update(part("claim-list"), rows);
}

/**
 * @param {Arrival[]} arrivals
 * @param {string} player Whom the history was searched for, if anyone.
 * @param {(arrival: Arrival) => void} go
 */
export function showHistory(arrivals, player, go) {
  const rows = arrivals.map((arrival) => {
    const time = element("time", "detail", ago(arrival.time));
    time.title = new Date(arrival.time).toLocaleString();
    const name = element("span", arrival.player ? "name" : "name nameless", arrival.player ?? "No player");
    const where = element("span", "", place(arrival));
    return linkRow(`${arrival.time} ${arrival.area} ${place(arrival)}`, () => go(arrival), name, where, time);
  });
  update(part("history"), rows);
  const none = player ? `No player named ${player} has been sent anywhere.` : "Nobody has been sent to this area yet.";
  setText("history-note", arrivals.length === 0 ? none : "");
}
