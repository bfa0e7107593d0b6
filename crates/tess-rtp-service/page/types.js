// The answers of the service, as docs/reference/openapi.yaml describes them. Only the type checker reads this file.

/** @typedef {{ x: number, z: number }} Point */
/** @typedef {{ min_x: number, min_z: number, max_x: number, max_z: number }} Box Both corners are inside. */

/**
 * @typedef {object} Status
 * @property {boolean} record_up
 * @property {boolean | null} game_up
 * @property {{ generating: Generating | null } | null} game
 * @property {string} default_area
 * @property {AreaStatus[]} areas
 * @property {{ message: string, remedy: string | null }[]} faults
 */

/**
 * @typedef {object} Generating
 * @property {string} state
 * @property {string | null} reason
 * @property {number} bytes
 * @property {number} limit
 * @property {(Box & { area: string })[]} islands
 */

/**
 * @typedef {object} AreaStatus
 * @property {string} name
 * @property {string} dimension
 * @property {number} ready
 * @property {number} stock
 * @property {number} last_day
 * @property {boolean} exhausted
 */

/**
 * @typedef {object} Land
 * @property {number} left
 * @property {boolean} is_estimate
 * @property {number} regions_left
 * @property {{ label: string, chunks: number, pattern: number[] }[]} kinds
 * @property {number | null} generated_share
 * @property {Box | null} area
 * @property {Box | null} land
 * @property {Point | null} spawn
 * @property {string[]} claim_warnings
 */

/** @typedef {Box & { name: string, source: string, kind: "claim" | "home" | "exclusion" }} Claim */

/**
 * @typedef {object} Marks
 * @property {Claim[]} claims
 * @property {boolean} more_claims
 * @property {Point[]} waiting
 */

/** @typedef {Point & { y: number, time: string, player: string | null, area: string, biome: string }} Arrival */

/** @typedef {{ safe: boolean, words: string[] }} Statement */

/**
 * @typedef {object} Check
 * @property {Statement} column
 * @property {Statement | null} by_blocks
 * @property {Statement & Point & { given_out: boolean }} chunk
 */

/** An export makes this file a module. */
export const TYPES = null;
