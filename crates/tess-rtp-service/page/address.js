// The view, as the address holds it after its `#`. A browser never sends that part.

import { parsePlace } from "./words.js";

/** @import { Point } from "./types.js" */

/**
 * @typedef {object} Address
 * @property {string | null} area
 * @property {Point & { zoom: number } | null} view
 * @property {string[]} hidden The layers that are off.
 * @property {Point | null} checked
 */

function parameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Takes the token of a link out of the address, so that the address can be shared. */
export function takeToken() {
  const rest = parameters();
  const token = rest.get("token");
  rest.delete("token");
  if (token !== null) history.replaceState(null, "", `#${rest}`);
  return token;
}

/** @returns {Address} */
export function readAddress() {
  const all = parameters();
  const middle = parsePlace(`${all.get("x")} ${all.get("z")}`);
  const zoom = Number(all.get("zoom"));
  return {
    area: all.get("area"),
    view: middle && { x: Number(all.get("x")) || middle.x, z: Number(all.get("z")) || middle.z, zoom: zoom || 0 },
    hidden: all.get("hide")?.split(",") ?? [],
    checked: parsePlace(all.get("check") ?? ""),
  };
}

/** @param {Address} address */
export function writeAddress({ area, view, hidden, checked }) {
  const all = new URLSearchParams(area === null ? {} : { area });
  if (view) {
    all.set("x", String(Math.floor(view.x)));
    all.set("z", String(Math.floor(view.z)));
    all.set("zoom", String(Number(view.zoom.toFixed(2))));
  }
  if (hidden.length > 0) all.set("hide", hidden.join(","));
  if (checked) all.set("check", `${checked.x},${checked.z}`);
  history.replaceState(null, "", `#${String(all).replaceAll("%2C", ",")}`);
}
