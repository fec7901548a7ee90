// What the build has put into the page.

/**
 * @typedef {object} Settings
 * @property {number} frameMilliseconds
 * @property {number} sampleRate
 * @property {number} palette
 * @property {[number, number, number][]} colours Red, green and blue for each index of a pixel.
 * @property {Record<string, number>} keyboard The machine's key at each place of the host's.
 * @property {string} edition Differs between pages that cannot share a saved game.
 * @property {string} player The emulator as WebAssembly, for `unpack`.
 * @property {string} program What it starts, for `unpack`.
 */

/** @type {Settings} */
export const settings = JSON.parse(element("settings").textContent);

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element "${id}".`);
  return found;
}

/**
 * @param {string} packed Gzip, in Base64.
 * @returns {Promise<ArrayBuffer>}
 */
export function unpack(packed) {
  const bytes = new Blob([bytesOf(atob(packed))]).stream();
  return new Response(bytes.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {string} text One character for each byte.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function bytesOf(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
