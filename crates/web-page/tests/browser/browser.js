// Chromium, and the ways in which a player uses a page in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, CDPSession, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @typedef {BrowserContextOptions & { viewport: { width: number, height: number } }} Device */

export const DESK = { viewport: { width: 1280, height: 800 } };
export const UPRIGHT = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 844, height: 390 } };

/**
 * @param {string} program
 * @returns {string} The page that `pmd85 build` makes of a program of this repository.
 */
export function built(program) {
  return fileURLToPath(new URL(`../../../../build/out/${program}.html`, import.meta.url));
}

/**
 * @param {boolean} headless
 * @returns {Promise<Browser>} The one in `CHROMIUM`, or Chromium on `PATH`, or else Chrome.
 */
export function launch(headless = true) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  return chromium.launch(
    executablePath ? { headless, executablePath } : { headless, channel: "chrome" },
  );
}

/** Someone at a page whose clock moves only in `wait`, so that a test always goes the same way. */
export class Visitor {
  /** @type {CDPSession | undefined} */
  #touchScreen;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Any error on the page, and any request beyond its own file, fails the test.
   *
   * @param {TestContext} test
   * @param {Browser} browser
   * @param {string} file
   * @param {Device} device
   * @param {() => void} [prepare] Runs in the page before its own script.
   * @returns {Promise<Visitor>}
   */
  static async open(test, browser, file, device, prepare) {
    const [context, url] = [await browser.newContext(device), pathToFileURL(file).href];
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => request.url() !== url && faults.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await context.clock.install({ time: 0 });
    await context.clock.pauseAt(1000);
    if (prepare) await context.addInitScript(prepare);
    return new Visitor(await context.newPage()).#visit(url);
  }

  /** @returns {Promise<Visitor>} The same person in a new tab, after closing this one. */
  async comeBack() {
    const [context, url] = [this.page.context(), this.page.url()];
    await this.page.goto("about:blank");
    await this.page.close();
    return new Visitor(await context.newPage()).#visit(url);
  }

  /** @param {string} url */
  async #visit(url) {
    await this.page.goto(url);
    await this.page.locator("canvas[style]").waitFor();
    return this;
  }

  /** @param {number} seconds */
  async wait(seconds) {
    await this.page.clock.runFor(seconds * 1000);
  }

  /** @param {string} label */
  async click(label) {
    await this.page.getByRole("button", { name: label, exact: true }).click();
  }

  /**
   * @param {string} key
   * @param {number} seconds
   */
  async holdKey(key, seconds) {
    await this.page.keyboard.down(key);
    await this.wait(seconds);
    await this.page.keyboard.up(key);
  }

  /**
   * Puts a finger on each control, and lifts all others. Fingers that were down slide there.
   *
   * @param {string[]} selectors
   */
  async touch(...selectors) {
    const centre = async (/** @type {string} */ selector, /** @type {number} */ id) => {
      const box = await this.page.locator(selector).boundingBox();
      assert(box, `${selector} is not shown`);
      return { id, x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    const touchPoints = await Promise.all(selectors.map(centre));
    this.#touchScreen ??= await this.page.context().newCDPSession(this.page);
    const type = selectors.length > 0 ? "touchStart" : "touchEnd";
    await this.#touchScreen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /**
   * Plugs in a gamepad that is held like this.
   *
   * @param {number[]} pressed Buttons of the standard layout.
   * @param {number[]} axes
   */
  async useGamepad(pressed, axes = [0, 0]) {
    const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: pressed.includes(at) }));
    await this.page.evaluate(
      (pad) => {
        Object.assign(navigator, { getGamepads: () => [null, pad] });
        dispatchEvent(new Event("gamepadconnected"));
      },
      { buttons, axes },
    );
  }

  /** @returns {Promise<string[]>} The lines of the screen, with `#` for each lit pixel. */
  screen() {
    return this.page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
      const { width, height } = canvas;
      const bytes = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
      const isLit = (/** @type {number} */ at) => bytes[4 * at] + bytes[4 * at + 1] > 0;
      const line = (/** @type {number} */ y) =>
        Array.from({ length: width }, (_, x) => (isLit(y * width + x) ? "#" : ".")).join("");
      return Array.from({ length: height }, (_, y) => line(y));
    });
  }
}
