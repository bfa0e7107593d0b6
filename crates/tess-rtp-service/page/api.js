// Asking the service. The token travels in a header, and is kept for this tab alone.

const TOKEN = "rtp-token";
/** The service answers every request within 8 seconds. */
const PATIENCE_MS = 12_000;

/** An answer that is no success. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {string | null} */
let token = null;
try {
  token = sessionStorage.getItem(TOKEN);
} catch {
  // Where storage is forbidden, the token lasts until the page is left.
}

export function hasToken() {
  return token !== null;
}

/** @param {string | null} text */
export function setToken(text) {
  token = text;
  try {
    if (text === null) sessionStorage.removeItem(TOKEN);
    else sessionStorage.setItem(TOKEN, text);
  } catch {
    // As above.
  }
}

/**
 * @param {string} path Relative to the page, so that a proxy may serve it under any path.
 * @param {Record<string, string>} headers
 */
export async function request(path, headers = {}) {
  // No header could carry it, and no service has such a one.
  if (!/^[ -~]+$/.test(token ?? "")) throw new Refusal(401, "there is no token");
  const answer = await fetch(path, {
    headers: { ...headers, Authorization: `Bearer ${token}` },
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (answer.ok || answer.status === 304) return answer;
  /** @type {{ error?: string }} */
  const body = await answer.json().catch(() => ({}));
  throw new Refusal(answer.status, body.error ?? `the answer was ${answer.status}`);
}

/**
 * @template T
 * @param {string} route
 * @param {Record<string, string | number>} parameters
 * @returns {Promise<T>}
 */
export async function get(route, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).map(([key, value]) => [key, String(value)]));
  return (await request(`v1/${route}?${query}`)).json();
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Refusal ? error.message : "the service does not answer";
}
