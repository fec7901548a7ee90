// Shows the screen, with a whole number of the device's pixels for each of the machine's.

import { element, settings } from "./document.js";

const OPAQUE = 0xff;

export class Display {
  #stage = element("stage");
  #canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  /** Desynchronized, a picture skips the page's layout and saves a quarter of the work. */
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.#canvas.getContext("2d", { alpha: false, desynchronized: true })
  );
  #image = new ImageData(this.#canvas.width, this.#canvas.height);
  #pixels = new Int32Array(this.#image.data.buffer);
  #colours = new Int32Array(
    Uint8Array.from(settings.colours.flatMap((rgb) => [...rgb, OPAQUE])).buffer,
  );

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    this.#fitOnOtherDensity();
    // A phone may take the canvas away from a page in the background.
    this.#canvas.addEventListener("contextrestored", () => this.#pixels.fill(0));
  }

  /** @param {Uint8Array} picture The index of each pixel's colour. */
  show(picture) {
    const [pixels, colours, { width, height }] = [this.#pixels, this.#colours, this.#image];
    // The browser's work grows with the box around what has changed.
    let [left, right, top, bottom] = [width, 0, height, 0];
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const colour = colours[picture[at]];
        if (colour === pixels[at]) continue;
        pixels[at] = colour;
        left = Math.min(left, x);
        right = Math.max(right, x + 1);
        top = Math.min(top, y);
        bottom = y + 1;
      }
    }
    if (top === height) return;
    this.#context.putImageData(this.#image, 0, 0, left, top, right - left, bottom - top);
  }

  #fit() {
    const { width, height, style } = this.#canvas;
    const room = this.#stage.getBoundingClientRect();
    const largest = Math.min(room.width / width, room.height / height) * devicePixelRatio;
    // The layout rounds lengths, which must not cost a whole step.
    const scale = Math.max(1, Math.floor(largest + 0.001)) / devicePixelRatio;
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
  }

  /** A window that moves to another monitor may keep its size. */
  #fitOnOtherDensity() {
    const refit = () => {
      this.#fit();
      this.#fitOnOtherDensity();
    };
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", refit, { once: true });
  }
}
