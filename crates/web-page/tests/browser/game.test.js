// This repository's game, as `pmd85 build` has made its page.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { built, DESK, launch, UPRIGHT, Visitor } from "./browser.js";

/** @import { TestContext } from "node:test" */
/** @import { Device } from "./browser.js" */

const PAGE = built("game");
const MOST_BYTES = 300_000;

/** @typedef {"Right" | "Left" | "Up" | "Act"} Control */
/** @typedef {(visitor: Visitor, control: Control, seconds: number) => Promise<void>} Hand */

/** @type {Hand} */
const onKeys = (visitor, control, seconds) =>
  visitor.holdKey(control === "Act" ? "Space" : `Arrow${control}`, seconds);

/** @type {Hand} */
async function onGlass(visitor, control, seconds) {
  await visitor.touch(control === "Act" ? "#buttons :first-child" : `#${control.toLowerCase()}`);
  await visitor.wait(seconds);
  await visitor.touch();
}

const browser = await launch();
after(() => browser.close());

/**
 * Leaves the title, and makes some moves in the first level.
 *
 * @param {TestContext} t
 * @param {Device} device
 * @param {Hand} hand
 * @param {Control[]} moves
 * @returns {Promise<Visitor>}
 */
async function play(t, device, hand, moves) {
  const visitor = await Visitor.open(t, browser, PAGE, device);
  await visitor.wait(0.5);
  assert((await visitor.screen()).filter((line) => line.includes("#")).length > 100, "no title");
  for (const control of /** @type {const} */ (["Act", "Act", ...moves])) {
    await hand(visitor, control, 0.6);
    await visitor.wait(2);
  }
  return visitor;
}

/**
 * @param {string[]} first
 * @param {string[]} second
 * @returns {number}
 */
function linesThatDiffer(first, second) {
  return first.filter((line, y) => line !== second[y]).length;
}

test("keys and touch move the hero alike, and he is still there on the next visit", async (t) => {
  const player = await play(t, DESK, onKeys, ["Right", "Right", "Up"]);
  const withKeys = await player.screen();
  const withTouch = await (await play(t, UPRIGHT, onGlass, ["Right", "Right", "Up"])).screen();
  const otherWay = await (await play(t, DESK, onKeys, ["Left", "Left", "Up"])).screen();
  assert.equal(linesThatDiffer(withKeys, withTouch), 0);
  assert(linesThatDiffer(withKeys, otherWay) > 30);
  assert.equal(linesThatDiffer(withKeys, await (await player.comeBack()).screen()), 0);
});

test("the page is small, even with the program", () => {
  assert(statSync(PAGE).size < MOST_BYTES);
});
