// Times pages by the real clock, for `cargo xtask web --bench`.
//
// Where the variable `HEADED` is set, they are shown on the display, which has its own rate.

import { rmSync, statSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { built, DESK, launch, UPRIGHT, Visitor } from "./browser.js";
import { buildProbe, readProbe } from "./probe.js";

/** @import { Page } from "playwright-core" */
/** @import { Device } from "./browser.js" */

const SECONDS = 20;
const FRAMES_A_SECOND = 50;

const browser = await launch(!process.env.HEADED);
const processes = await browser.newBrowserCDPSession();
for (const name of ["game", "demo"]) {
  console.log(`${name}.html: ${statSync(built(name)).size} bytes`);
  await timePlay("at a desk", built(name), DESK);
  await timePlay("on a phone", built(name), UPRIGHT);
}
await timeClock();
await browser.close();

/**
 * @param {string} where
 * @param {string} file
 * @param {Device} device
 */
async function timePlay(where, file, device) {
  const page = await open(file, device);
  const picture = await (await page.waitForFunction(firstMark)).jsonValue();
  await page.evaluate(measureWork);
  for (const key of ["Space", "Space"]) await hold(page, key);
  const loading = await page.evaluate(longestWork);
  const [cpuBefore, started] = [await cpuSeconds(), performance.now()];
  for (let turn = 0; turn < SECONDS; turn++)
    await hold(page, `Arrow${turn & 2 ? "Left" : "Right"}`);
  const load = ((await cpuSeconds()) - cpuBefore) / ((performance.now() - started) / 1000);
  console.log(`  ${where}: the first picture after ${picture?.toFixed()} ms`);
  console.log(`    the longest wait for one, loading included: ${loading.toFixed()} ms`);
  console.log(`    in play: ${load.toFixed(3)} of a core`);
  await page.close();
}

async function timeClock() {
  const project = buildProbe();
  const page = await open(path.join(project, "build/out/probe.html"), DESK);
  await page.waitForFunction(firstMark);
  const look = async () => [(await readProbe(new Visitor(page))).frames, performance.now()];
  await look();
  const [framesBefore, started] = await look();
  const hertz = (await page.evaluate(countRefreshes, SECONDS)) / SECONDS;
  const [frames, now] = await look();
  const speed = (frames - framesBefore) / FRAMES_A_SECOND / ((now - started) / 1000);
  console.log(`on a display of ${hertz.toFixed()} Hz: ${speed.toFixed(3)} of real time`);
  rmSync(project, { recursive: true });
}

/**
 * @param {string} file
 * @param {Device} device
 * @returns {Promise<Page>}
 */
async function open(file, device) {
  const page = await browser.newPage(device);
  await page.addInitScript(markFirstPicture);
  await page.goto(pathToFileURL(file).href);
  return page;
}

/**
 * @param {Page} page
 * @param {string} key
 */
function hold(page, key) {
  return page.keyboard.press(key, { delay: 1000 });
}

/** @returns {Promise<number>} Of all the browser's processes. */
async function cpuSeconds() {
  const { processInfo } = await processes.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

// These run in the page.

function markFirstPicture() {
  const { prototype } = CanvasRenderingContext2D;
  const put = prototype.putImageData;
  prototype.putImageData = function (/** @type {[ImageData, number, number]} */ ...parts) {
    Reflect.apply(put, this, parts);
    if (parts[0].data.some((level, at) => at % 4 === 1 && level > 0)) {
      performance.mark("picture");
      prototype.putImageData = put;
    }
  };
}

/** @returns {number | undefined} Milliseconds since the page was asked for. */
function firstMark() {
  return performance.getEntriesByName("picture")[0]?.startTime;
}

/** Measures the page's work from a timer to the next time that it has to wait. */
function measureWork() {
  const setTimer = setTimeout;
  /** @type {number | undefined} */
  let start;
  /** @type {(work: () => void, delay: number) => unknown} */
  const measuring = (work, delay) => {
    if (delay > 0 && start) {
      performance.measure("work", { start });
      start = undefined;
    }
    return setTimer(() => {
      start ??= performance.now();
      work();
    }, delay);
  };
  Object.assign(window, { setTimeout: measuring });
}

/** @returns {number} Milliseconds. */
function longestWork() {
  return Math.max(...performance.getEntriesByName("work").map(({ duration }) => duration));
}

/**
 * @param {number} seconds
 * @returns {Promise<number>}
 */
async function countRefreshes(seconds) {
  let count = 0;
  for (const end = performance.now() + seconds * 1000; performance.now() < end; count++) {
    await new Promise(requestAnimationFrame);
  }
  return count;
}
