// The emulator, which is the crate `web-player` as WebAssembly.

import { bytesOf, settings } from "./document.js";

/**
 * `exports.rs` says what each does.
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} exchange_address
 * @property {() => number} exchange_length
 * @property {(length: number) => void} resize_exchange
 * @property {() => void} start
 * @property {(key: number, down: boolean) => void} set_key
 * @property {() => void} release_keys
 * @property {() => number} advance
 * @property {(palette: number) => void} look
 */

/**
 * The chunks of memory that have changed since the start, each after its address.
 *
 * @typedef {{ memorySize: number, chunks: [number, string][] }} State
 */

export const Outcome = Object.freeze({ PLAYED: 0, HURRIED: 1, ENDED: 2, FAILED: 3 });

const WASM_PAGE_SIZE = 0x10000;
const CHUNK_SIZE = 256;

export class Emulator {
  #exports;
  #memoryAtStart;

  /**
   * @param {WebAssembly.Instance} instance One that has not run yet.
   * @param {ArrayBuffer} program
   */
  constructor(instance, program) {
    this.#exports = /** @type {Exports} */ (instance.exports);
    this.#exports.resize_exchange(program.byteLength);
    this.#exchange().set(new Uint8Array(program));
    this.#exports.start();
    this.#memoryAtStart = new Int32Array(this.#exports.memory.buffer.slice(0));
  }

  /**
   * @param {number} key
   * @param {boolean} down
   */
  setKey(key, down) {
    this.#exports.set_key(key, down);
  }

  /** @returns {number} The `Outcome` of one more frame. */
  advance() {
    return this.#exports.advance();
  }

  /** @returns {Int16Array} The samples of the frame that has just been played. */
  sound() {
    return new Int16Array(this.#exchange().slice().buffer);
  }

  /** @returns {string} Why the last frame failed. */
  failure() {
    return new TextDecoder().decode(this.#exchange());
  }

  /** @returns {Uint8Array} The index of each pixel's colour. It is good until the next call. */
  picture() {
    this.#exports.look(settings.palette);
    return this.#exchange();
  }

  /** @returns {State} */
  state() {
    const { buffer } = this.#exports.memory;
    const [now, before] = [new Int32Array(buffer), this.#memoryAtStart];
    /** @type {State["chunks"]} */
    const chunks = [];
    for (let address = 0; address < buffer.byteLength; address += CHUNK_SIZE) {
      const end = (address + CHUNK_SIZE) / now.BYTES_PER_ELEMENT;
      let word = address / now.BYTES_PER_ELEMENT;
      while (word < end && now[word] === (word < before.length ? before[word] : 0)) word++;
      if (word < end) {
        chunks.push([address, btoa(String.fromCharCode(...this.#bytes(address, CHUNK_SIZE)))]);
      }
    }
    return { memorySize: buffer.byteLength, chunks };
  }

  /** @param {State} state Of the same edition. This emulator must not have run yet. */
  restore({ memorySize, chunks }) {
    const { memory } = this.#exports;
    memory.grow((memorySize - memory.buffer.byteLength) / WASM_PAGE_SIZE);
    for (const [address, text] of chunks) this.#bytes(address, CHUNK_SIZE).set(bytesOf(atob(text)));
    this.#exports.release_keys();
  }

  /** @returns {Uint8Array} */
  #exchange() {
    return this.#bytes(this.#exports.exchange_address(), this.#exports.exchange_length());
  }

  /**
   * @param {number} address
   * @param {number} length
   * @returns {Uint8Array}
   */
  #bytes(address, length) {
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}
