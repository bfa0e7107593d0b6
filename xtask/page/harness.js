// A server's folder, a real `rtp serve` on it, and Chromium. All of it stays on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

/** The folder of the programs `rtp` and `game`. */
const PROGRAMS = resolve(process.env["RTP_PROGRAMS"] ?? join(import.meta.dirname, "../../target/debug"));

export function launchBrowser() {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const onPath = folders.flatMap((it) => [join(it, "chromium"), join(it, "chromium-browser")]).find(existsSync);
  const executablePath = process.env["CHROMIUM"] ?? onPath;
  if (!executablePath) throw new Error("chromium is not on the PATH, and CHROMIUM is not set");
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  // No name resolves, so nothing but loopback can be reached.
  const closed = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({ executablePath, args: [...quiet, closed, "--disable-gpu", "--no-first-run"] });
}

/**
 * @param {string} folder
 * @param {string[]} words
 */
export function rtp(folder, ...words) {
  return execFileSync(join(PROGRAMS, "rtp"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/**
 * @param {string} folder
 * @param {Record<string, string>} files
 */
export function put(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/**
 * Runs a program until it has printed a line that matches.
 * @param {string} folder
 * @param {string[]} command
 * @param {RegExp} ready Its first group is returned as `found`.
 */
export async function start(folder, [program = "", ...words], ready) {
  const child = spawn(join(PROGRAMS, program), words, { cwd: folder });
  const ended = once(child, "exit");
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  for await (const line of createInterface(child.stdout)) {
    const found = ready.exec(line)?.[1];
    if (found) return { found, log: () => log, stop: () => (child.kill(), ended) };
  }
  throw new Error(`${program} ended early: ${log}`);
}

/**
 * Waits until every tile in view is drawn whole.
 * @param {Page} page
 */
export async function drawn(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.locator('#canvas[aria-busy="false"]').waitFor();
}

/**
 * The share of the map's pixels that have about this colour, or with `null` any opaque one.
 * @param {Page} page
 * @param {number[] | null} colour
 */
export function shareOf(page, colour) {
  return page.evaluate((wanted) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let at = 0; at < bytes.length; at += 4) {
      const fits = (wanted ?? []).every((channel, n) => Math.abs(channel - (bytes[at + n] ?? 0)) < 12);
      if (bytes[at + 3] === 255 && fits) count += 1;
    }
    return (4 * count) / bytes.length;
  }, colour);
}
