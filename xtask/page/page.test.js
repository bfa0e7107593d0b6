// The page, as an admin uses it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";

import { duration, parsePlace } from "../../crates/tess-rtp-service/page/words.js";
import { drawn, launchBrowser, put, rtp, shareOf, start } from "./harness.js";

/** @import { Page } from "playwright-core" */

const TOKEN = "a-token-for-tests-only";
const MARKUP = "<img src=x onerror=alert(1)><b>Bob</b>";
const REGIONS = "plugins/WorldGuard/worlds/world/regions.yml";
const CLAIMS = `regions:\n  '${MARKUP}': {type: cuboid, min: {x: -60, y: 0, z: -60}, max: {x: -30, y: 255, z: -30}}\n`;
const ARRIVAL = [0xff, 0x4f, 0x9a];
const LISTEN = ["--listen", "127.0.0.1:0"];

const folder = mkdtempSync(join(tmpdir(), "rtp-page-"));
rtp(folder, "demo", "world", "--radius", "128");
const game = await start(folder, ["game"], /^(127.+)/);
const [rcon = "", ...password] = game.found.split(" ");
put(folder, {
  "server.properties": "level-name=world\n",
  "rtp.toml": 'area = "wilds"\n[areas.wilds]\nradius = 120\n[areas.far]\nradius = 500\ncenter = [9000, 0]\n',
  [REGIONS]: CLAIMS,
  token: TOKEN,
  password: password.join(" "),
});
const SERVE = ["rtp", "serve", "world", "--token-file", "token", "--rcon", rcon, "--rcon-password-file", "password"];
let service = await start(folder, [...SERVE, ...LISTEN], /^listening on (\S+)/);
const browser = await launchBrowser();

/** What no test may cause: an error of a script or of the policy, a dialog, the token in a request line. */
const complaints = /** @type {string[]} */ ([]);

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
  assert.ok(!service.log().includes(TOKEN));
});

after(async () => {
  await Promise.all([browser.close(), service.stop(), game.stop()]);
  rmSync(folder, { recursive: true });
});

/**
 * @param {string} address
 * @param {number} width
 */
async function open(address, width = 1000) {
  const page = await browser.newPage({ viewport: { width, height: 700 }, hasTouch: width < 500 });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("console", (line) => /Content Security|Trusted/.test(line.text()) && complaints.push(line.text()));
  page.on("request", (request) => {
    const [line = ""] = request.url().split("#");
    if (line.includes(TOKEN) || !line.startsWith("http://127.0.0.1:")) complaints.push(line);
  });
  await page.goto(address);
  return page;
}

/** @param {string} view */
function link(view = "") {
  return `${service.found}/#token=${TOKEN}&${view}`;
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
function says(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** @param {string} route */
async function post(route) {
  const answer = await fetch(`${service.found}/v1/${route}`, { method: "POST", headers: { Authorization: `Bearer ${TOKEN}` } });
  assert.equal(answer.status, 200, await answer.clone().text());
  return answer.json();
}

test("coordinates are read as people type them, and ambiguous ones are not", () => {
  const copied = "/execute in minecraft:overworld run tp @s 12.9 64.00 -3.5 90.0 1.2";
  for (const text of ["12 -4", "12,-4", "x=12 z=−4", "12, 70, -4", "XYZ: 12.5 / 64 / -3.1", "tp Alex2 12 64 -4", copied]) {
    assert.deepEqual(parsePlace(text), { x: 12, z: -4 }, text);
  }
  for (const text of ["", "12", "1,200 3,400", "30000000 0", "here"]) assert.equal(parsePlace(text), null, text);
  assert.deepEqual([0.01, 1.5, 45, 400, 9000].map(duration), ["14 minutes", "36 hours", "45 days", "13 months", "10+ years"]);
});

test("the link of the demo opens the map, and leaves no token in the address", async (context) => {
  const demo = await start(tmpdir(), ["rtp", "serve", "--demo", "--no-config", ...LISTEN], /^page: (\S+)/);
  context.after(demo.stop);
  const page = await open(`${demo.found}&x=100&z=100&zoom=-3`);
  assert.doesNotMatch(page.url(), /token/);
  await says(page, "#connection", "Live");
  await drawn(page);
  assert.equal(await shareOf(page, null), 1);
  await says(page, "#kinds", "Safe to land");
});

test("without the token it shows nothing, and asks for it", async () => {
  const page = await open(service.found);
  await page.getByLabel("Token").fill("wrong");
  await page.keyboard.press("Enter");
  await says(page, "#login-error", "does not take this token");
  assert.ok(!(await page.locator("#map").isVisible()));

  await page.getByLabel("Token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await says(page, "#left", /\d/);
  await page.reload();
  await says(page, "#connection", "Live");
});

test("a claim named with markup stays text, and a click says what `rtp check` says", async () => {
  const page = await open(link("x=-45&z=-45&zoom=-2"));
  await page.locator("#claims-title").click();
  assert.equal(await page.locator("#claim-list .name").textContent(), MARKUP);
  await page.locator("#canvas").click();
  await says(page, "#check h3", MARKUP);
  assert.equal(await page.locator("#app b, #app img[src=x]").count(), 0);

  const [, x = "", z = ""] = /x (\S+), z (\S+)/.exec(await page.locator("#check-title").innerText()) ?? [];
  const card = await page.locator("#check").innerText();
  const lines = rtp(folder, "check", "world", x, z).trim().split("\n");
  assert.ok(lines.length > 3);
  for (const line of lines.filter((it) => !it.includes("was read from"))) {
    assert.ok(card.includes(line.replace(/^(Column|Chunk).*?: /, "").trim()), `${line}\n${card}`);
  }
});

test("the keyboard moves, zooms and checks, and the address brings the view back", async () => {
  const page = await open(link("x=0&z=0&zoom=0"));
  await drawn(page);
  await page.getByLabel("Coordinates").fill("40, 70, -24");
  await page.keyboard.press("Enter");
  await says(page, "#check-title", "x 40, z -24");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "+", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.locator("#layers summary").press("Enter");
  await page.getByLabel("Verdicts").press("Space");
  await page.waitForURL(/#area=wilds&x=64&z=-36&zoom=-3&hide=verdicts&check=64,-36$/);

  await page.reload();
  await says(page, "#check-title", "x 64, z -36");
  assert.ok(!(await page.getByLabel("Verdicts").isChecked()));
  await page.locator("#canvas").press("Escape");
  assert.ok(!(await page.locator("#check").isVisible()));
});

test("dragging moves the map, the wheel zooms it, and a layer can be turned off", async () => {
  const page = await open(link("x=0&z=0&zoom=-1&hide=verdicts,waiting"));
  await drawn(page);
  assert.ok((await shareOf(page, null)) > 0.5);
  await page.mouse.move(300, 400);
  await page.mouse.down();
  await page.mouse.move(200, 440);
  await page.mouse.up();
  await page.waitForURL(/x=50&z=-20&zoom=-1&hide=verdicts,waiting$/);
  await page.mouse.wheel(0, 200);
  await page.waitForURL(/zoom=0&/);

  await page.locator("#layers summary").click();
  await page.getByLabel("Terrain").uncheck();
  await drawn(page);
  assert.ok((await shareOf(page, null)) < 0.02);
});

test("an arrival and a new claim appear by themselves, and a row of the history leads to its place", async () => {
  const page = await open(link());
  await says(page, "#history-note", "Nobody has been sent");
  await says(page, "#lasts", "No use yet");
  assert.equal(await shareOf(page, ARRIVAL), 0);
  put(folder, { [REGIONS]: `${CLAIMS}  mill: {type: cuboid, min: {x: 118, y: 0, z: 118}, max: {x: 120, y: 9, z: 120}}\n` });
  const { spot } = await post("teleport?player=Alex");
  await post("spots?count=2");
  await says(page, "#pace", "3");
  await says(page, "#lasts", /\d+ (days|months)/);
  await page.locator("#history li").nth(2).waitFor();

  await page.getByPlaceholder("Player’s name").fill("Steve");
  await says(page, "#history-note", "No player named Steve");
  await page.locator("#claim-list", { hasText: "mill" }).waitFor({ state: "attached" });
  await page.getByPlaceholder("Player’s name").fill("alex");
  await page.getByRole("button", { name: "Alex" }).click();
  await says(page, "#check-title", `x ${spot.x}, z ${spot.z}`);
  await says(page, "#check", "has been given out");
  await drawn(page);
  assert.ok((await shareOf(page, ARRIVAL)) > 0);
});

test("at 390 pixels nothing is cut off, and an area without land says so", async () => {
  const page = await open(link(), 390);
  await drawn(page);
  await page.locator("#canvas").tap();
  await says(page, "#check h3", "Column");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const id of ["area", "place", "check", "layers", "lasts", "player"]) {
    const box = await page.locator(`#${id}`).boundingBox();
    assert.ok(box && box.x >= 0 && box.width > 40 && box.x + box.width <= 390, id);
  }
  await page.locator("#area").selectOption("far");
  await says(page, "#notice", "no open land yet");
  await says(page, "#lasts", "Used up");
});

test("a broken file and a lost game are faults with remedies, and a lost service is said and found again", async () => {
  const page = await open(link());
  await says(page, "#health", "The game can be reached");
  put(folder, { [REGIONS]: "regions: [" });
  await says(page, "#fault-list", "regions.yml");
  put(folder, { [REGIONS]: CLAIMS });
  await game.stop();
  await says(page, "#health", "The game cannot be reached");
  await says(page, "#fault-list .remedy", /rcon/i);

  await service.stop();
  await says(page, "#connection", "Service lost");
  await says(page, "#notice", "has not answered since");
  service = await start(folder, [...SERVE, "--listen", new URL(service.found).host], /^listening on (\S+)/);
  await says(page, "#connection", "Live");
  await page.locator("#notice").waitFor({ state: "hidden" });
});
