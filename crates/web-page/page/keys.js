// The machine's keys. One is down while any key of the host, finger or gamepad holds it.

export class Keys {
  /** @type {Map<string, number[]>} */
  #holders = new Map();
  #onChange;

  /** @param {(key: number, down: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {string} holder
   * @param {number[]} keys All that it holds from now on.
   */
  hold(holder, keys) {
    const before = this.#down();
    if (keys.length > 0) this.#holders.set(holder, keys);
    else this.#holders.delete(holder);
    const after = this.#down();
    for (const key of before) if (!after.has(key)) this.#change(key, false);
    for (const key of after) if (!before.has(key)) this.#change(key, true);
  }

  /**
   * @param {string} holder
   * @returns {number[]}
   */
  heldBy(holder) {
    return this.#holders.get(holder) ?? [];
  }

  releaseAll() {
    for (const holder of this.#holders.keys()) this.hold(holder, []);
  }

  /** @returns {Set<number>} */
  #down() {
    return new Set([...this.#holders.values()].flat());
  }

  /**
   * @param {number} key
   * @param {boolean} down
   */
  #change(key, down) {
    for (const control of document.querySelectorAll(`[data-key="${key}"]`)) {
      control.classList.toggle("down", down);
    }
    this.#onChange(key, down);
  }
}

/**
 * @param {Element} control
 * @returns {number} The key that it presses.
 */
export function keyOf(control) {
  return Number(control.getAttribute("data-key"));
}
