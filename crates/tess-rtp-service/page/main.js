// The start of the page: the token, and whether the service answers.

import { readAddress, takeToken } from "./address.js";
import { get, hasToken, Refusal, setToken } from "./api.js";
import { find, part, setText } from "./dom.js";
import { Poll } from "./poll.js";
import { Viewer } from "./viewer.js";

/** @import { Status } from "./types.js" */

const STATUS_MS = 2000;

/** @type {Date | null} */
let lostSince = null;
const viewer = new Viewer(showNotice);
const tokenField = find("token", HTMLInputElement);

const statusPoll = new Poll({
  ask: () => /** @type {Promise<Status>} */ (get("status")),
  show(status) {
    lostSince = null;
    if (viewer.isOpen) viewer.showStatus(status);
    else viewer.open(readAddress(), status);
    showConnection();
  },
  fail(error) {
    if (error instanceof Refusal && error.status === 401) return askForToken("The service does not take this token.");
    lostSince ??= new Date();
    showConnection();
  },
  pause: () => STATUS_MS,
});

function showNotice() {
  const since = lostSince?.toLocaleTimeString();
  const lost = `The service has not answered since ${since}. What you see is from before. Trying again…`;
  setText("notice", lostSince ? lost : viewer.notice);
}

function showConnection() {
  part("app").classList.toggle("lost", lostSince !== null);
  part("connection").className = `state ${lostSince ? "bad" : "good"}`;
  setText("connection", lostSince ? "Service lost" : "Live");
  showNotice();
}

/** @param {string} complaint */
function askForToken(complaint) {
  statusPoll.stop();
  viewer.close();
  setToken(null);
  part("app").hidden = true;
  part("login").hidden = false;
  setText("login-error", complaint);
  tokenField.focus();
}

/** Shows what the address says. */
function start() {
  const token = takeToken();
  if (token) setToken(token);
  if (!hasToken()) return askForToken("");
  part("login").hidden = true;
  part("app").hidden = false;
  viewer.close();
  statusPoll.restart();
}

part("login-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(tokenField.value.trim());
  tokenField.value = "";
  start();
});
window.addEventListener("hashchange", start);
find("layers", HTMLDetailsElement).open = window.innerWidth >= 1100;
start();
