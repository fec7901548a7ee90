// Each thing that a page does, seen through the probe.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { DESK, launch, SIDEWAYS, UPRIGHT, Visitor } from "./browser.js";
import { buildProbe, readProbe } from "./probe.js";

/** @import { TestContext } from "node:test" */
/** @import { Device } from "./browser.js" */

const [browser, project] = [await launch(), buildProbe()];
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

/**
 * @param {TestContext} t
 * @param {{ device?: Device, file?: string, prepare?: () => void }} how
 */
async function open(t, { device = DESK, file = "probe.html", prepare } = {}) {
  const page = path.join(project, "build/out", file);
  const visitor = await Visitor.open(t, browser, page, device, prepare);
  await visitor.wait(0.5);
  return visitor;
}

/** @param {Visitor} visitor */
async function keysDown(visitor) {
  await visitor.wait(0.2);
  return (await readProbe(visitor)).keys;
}

/** @param {Visitor} visitor */
async function frames(visitor) {
  return (await readProbe(visitor)).frames;
}

/**
 * @param {Visitor} visitor
 * @param {number} seconds
 */
async function framesIn(visitor, seconds) {
  const before = await frames(visitor);
  await visitor.wait(seconds);
  return (await frames(visitor)) - before;
}

test("the title, the help and the labels stay text", async (t) => {
  const { page } = await open(t);
  const title = "Žlutý <b>kůň</b> & </title><script>";
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  const texts = await page.locator("dt, dd, #buttons button").allTextContents();
  assert.deepEqual(texts, ["<kbd>", '</dl><!-- "quoted"', "Fire", "<Two>"]);
});

test("it keeps real time, and stands still in a pause", async (t) => {
  const visitor = await open(t);
  assert(Math.abs((await framesIn(visitor, 4)) - 200) <= 1);
  await visitor.click("Pause");
  assert.equal(await framesIn(visitor, 60), 0);
  await visitor.page.keyboard.press("Enter");
  assert(Math.abs((await framesIn(visitor, 1)) - 50) <= 1);
});

test("keys arrive by their place, and letters as they are written", async (t) => {
  const visitor = await open(t);
  for (const key of ["ArrowLeft", "ArrowUp", "F1", "Shift"]) await visitor.page.keyboard.down(key);
  await visitor.page.dispatchEvent("body", "keydown", { code: "KeyY", key: "z" });
  assert.deepEqual(await keysDown(visitor), ["LEFT", "SHIFT", "K0", "Z", "JOY_UP"]);
  await visitor.page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.deepEqual(await keysDown(visitor), []);
});

test("a tap between two frames is not lost", async (t) => {
  const visitor = await open(t);
  await visitor.page.keyboard.press("y");
  await visitor.wait(0.06);
  assert.deepEqual((await readProbe(visitor)).keys, ["Y"]);
  assert.deepEqual(await keysDown(visitor), []);
});

test("two fingers work the pad and a button, and the keyboard has the rest", async (t) => {
  const visitor = await open(t, { device: UPRIGHT });
  await visitor.touch("#left", "#buttons :first-child");
  assert.deepEqual(await keysDown(visitor), ["LEFT", "SPACE"]);
  await visitor.touch("#down", "#buttons :first-child");
  assert.deepEqual(await keysDown(visitor), ["END", "SPACE"]);
  await visitor.touch();
  assert.deepEqual(await keysDown(visitor), []);
  await visitor.click("Keys");
  await visitor.touch("#keyboard :text-is('Z')");
  assert.deepEqual(await keysDown(visitor), ["Z"]);
});

test("a gamepad steers, fires and pauses", async (t) => {
  const visitor = await open(t);
  await visitor.useGamepad([0, 1], [0.7, -0.7]);
  assert.deepEqual(await keysDown(visitor), ["RIGHT", "SPACE", "JOY_UP", "JOY2_FIRE"]);
  await visitor.useGamepad([14], [0.1, 0.1]);
  assert.deepEqual(await keysDown(visitor), ["LEFT"]);
  await visitor.useGamepad([9]);
  await visitor.wait(0.1);
  assert.equal(await framesIn(visitor, 1), 0);
});

for (const file of ["probe.html", "tape.html"]) {
  test(`blocks load at once and in any order in ${file}`, async (t) => {
    const visitor = await open(t, { file });
    await visitor.holdKey("b", 0.2);
    assert.deepEqual((await readProbe(visitor)).blocks, [11, 22]);
  });
}

test("a player goes on where the page was closed, with no key left down", async (t) => {
  const first = await open(t);
  await first.page.keyboard.down("ArrowLeft");
  await first.wait(2);
  const left = await frames(first);
  const second = await first.comeBack();
  await second.wait(5);
  assert.equal(await frames(second), left);
  await second.click("Go on");
  assert.deepEqual(await keysDown(second), []);
  assert(Math.abs((await frames(second)) - left - 10) <= 2);
});

test("a restart can be undone", async (t) => {
  const visitor = await open(t);
  await visitor.wait(2);
  const before = await frames(visitor);
  await visitor.click("Restart");
  await visitor.page.getByText("Undo").waitFor();
  assert((await frames(visitor)) < 5);
  await visitor.click("Undo");
  assert((await frames(visitor)) >= before);
});

test("a program that has ended says so, and starts afresh the next time", async (t) => {
  const visitor = await open(t);
  await visitor.click("Pause");
  await visitor.click("Go on");
  await visitor.holdKey("h", 0.2);
  assert.equal(await visitor.page.textContent("#message"), "The program has ended.");
  assert((await framesIn(await visitor.comeBack(), 1)) > 0);
});

test("it plays on where nothing can be saved, and says so", async (t) => {
  const prepare = () => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  };
  const visitor = await open(t, { prepare });
  await visitor.click("Pause");
  assert.match((await visitor.page.textContent("#message")) ?? "", /cannot save/);
  await visitor.click("Go on");
  assert((await framesIn(visitor, 1)) > 0);
});

test("a tone sounds at its pitch, unless the page is muted", async (t) => {
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      const samples = this.buffer?.getChannelData(0) ?? new Float32Array();
      const rises = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
      console.info(rises / (this.buffer?.duration ?? 1));
      start.call(this, when);
    };
  };
  const visitor = await open(t, { prepare });
  /** @type {number[]} */
  const pitches = [];
  visitor.page.on("console", (line) => pitches.push(Number(line.text())));
  const isHeard = () => pitches.some((hertz) => Math.abs(hertz - 1000) <= 60);
  await visitor.page.keyboard.down("t");
  // The sound device starts in real time.
  for (let tries = 0; tries < 2000 && !isHeard(); tries++) await visitor.wait(0.02);
  assert(isHeard(), `${pitches}`);
  await visitor.click("Mute");
  pitches.length = 0;
  await visitor.page.waitForTimeout(250);
  await visitor.wait(0.2);
  assert.deepEqual(pitches, []);
});

test("it goes to full screen and back", async (t) => {
  const visitor = await open(t);
  for (const state of /** @type {const} */ (["attached", "detached"])) {
    await visitor.click("Full screen");
    await visitor.page.locator(":fullscreen").waitFor({ state });
  }
});

/** @type {[Device, number][]} */
const SCALES = [
  [DESK, 3],
  [UPRIGHT, 4],
  [SIDEWAYS, 4],
  [{ ...UPRIGHT, viewport: { width: 320, height: 560 }, deviceScaleFactor: 2 }, 2],
  [{ ...SIDEWAYS, viewport: { width: 840, height: 340 }, deviceScaleFactor: 2.625 }, 3],
];
for (const [device, scale] of SCALES) {
  const { width, height } = device.viewport;
  test(`at ${width} x ${height} the scale is ${scale}, and nothing is covered or cut off`, async (t) => {
    const { page } = await open(t, { device });
    const shown = page.locator("canvas, h1, nav button, #pad, #buttons button").visible();
    const boxes = await shown.evaluateAll((all) => all.map((it) => it.getBoundingClientRect()));
    const pixels = await page.$eval("canvas", (it) => it.clientWidth * devicePixelRatio);
    assert.equal(Math.round(pixels / 4), (288 * scale) / 4);
    for (const [index, a] of boxes.entries()) {
      assert(a.left >= 0 && a.top >= 0 && a.right <= width && a.bottom <= height);
      for (const b of boxes.slice(0, index)) {
        assert(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top);
      }
    }
  });
}
