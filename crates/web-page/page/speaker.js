// Plays the sound of each frame right after that of the last.

import { settings } from "./document.js";

/** How late a frame may be before there is a gap. */
const LEAD_SECONDS = 0.06;
/** The most sound that waits to be played. */
const BACKLOG_SECONDS = 0.2;
/** What the device takes at a time. Smaller pieces cost more work than the emulator does. */
const DEVICE_SECONDS = 0.025;
const FULL_SCALE = 0x8000;

export class Speaker {
  isMuted = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** The sample of the context's time at which the next frame is due. */
  #next = 0;

  /** A browser lets a page sound only in answer to a key or a touch. */
  wake() {
    this.#context ??= new AudioContext({
      latencyHint: DEVICE_SECONDS,
      sampleRate: settings.sampleRate,
    });
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /** @param {Int16Array} samples */
  play(samples) {
    const context = this.#context;
    if (context?.state !== "running" || this.isMuted) return;
    const { currentTime, sampleRate } = context;
    const ahead = this.#next / sampleRate - currentTime;
    if (ahead > BACKLOG_SECONDS) return;
    if (ahead <= 0) this.#next = Math.ceil((currentTime + LEAD_SECONDS) * sampleRate);
    if (samples.some((sample) => sample !== 0)) {
      const buffer = context.createBuffer(1, samples.length, sampleRate);
      buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / FULL_SCALE));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#next / sampleRate);
    }
    this.#next += samples.length;
  }
}
