// The program `probe`, which shows what reaches the machine.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** @import { Visitor } from "./browser.js" */

/** The lines of its screen after those of the key matrix. */
const Line = Object.freeze({ STICKS: 15, FRAMES: 17, BLOCKS: 19 });
/** The line and the pixel at which it shows each of the keys that the tests press. */
const KEYS = {
  LEFT: [12, 2],
  RIGHT: [14, 2],
  END: [13, 3],
  SPACE: [0, 4],
  SHIFT: [0, 5],
  K0: [0, 0],
  Y: [1, 4],
  Z: [5, 2],
  JOY_UP: [Line.STICKS, 1],
  JOY2_FIRE: [Line.STICKS + 1, 4],
};

/** @returns {string} A new folder with the project, whose `build/out` has its page and `tape.html`. */
export function buildProbe() {
  const folder = mkdtempSync(path.join(tmpdir(), "probe "));
  cpSync(new URL("probe", import.meta.url), folder, { recursive: true });
  const pmd85 = (/** @type {string[]} */ ...words) =>
    execFileSync(process.env.PMD85 ?? "pmd85", words, { cwd: folder });
  pmd85("build");
  pmd85("tape", "convert", "build/out/probe.ptp", "-o", "build/out/tape.html");
  return folder;
}

/**
 * @param {Visitor} visitor
 * @returns {Promise<{ keys: string[], frames: number, blocks: number[] }>}
 */
export async function readProbe(visitor) {
  const screen = await visitor.screen();
  const byte = (/** @type {number} */ line) =>
    [...screen[line].slice(0, 6)].reduceRight((sum, pixel) => 2 * sum + Number(pixel === "#"), 0);
  const down = Object.entries(KEYS).filter(([, [line, pixel]]) => screen[line][pixel] === "#");
  return {
    keys: down.map(([name]) => name),
    frames: byte(Line.FRAMES) + 64 * byte(Line.FRAMES + 1),
    blocks: [byte(Line.BLOCKS), byte(Line.BLOCKS + 1)],
  };
}
