// The controls on the screen: a pad of eight directions, buttons, and the machine's keyboard.

import { element } from "./document.js";
import { keyOf } from "./keys.js";

/** @import { Keys } from "./keys.js" */

/** The part of a pad's or stick's reach in which it rests. */
const DEAD_ZONE = 0.3;
/**
 * A direction is taken within 60 degrees of it, and given up past 68. So a thumb that trembles
 * between two does not press and release.
 */
const [TAKING_COSINE, KEEPING_COSINE] = [0.5, 0.375];

/** @param {Keys} keys */
export function listenToTouch(keys) {
  const pad = element("pad");
  follow(pad, keys, ({ clientX, clientY }, held) => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    return directions((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1, held);
  });
  for (const button of document.querySelectorAll("button[data-key]")) {
    if (button instanceof HTMLElement) follow(button, keys, () => [keyOf(button)]);
  }
}

/**
 * @param {number} x How far a pad or stick is pushed to the right, from -1 to 1.
 * @param {number} y The same, downwards.
 * @param {number[]} held The keys that it has held so far.
 * @returns {number[]} Those that it holds now.
 */
export function directions(x, y, held) {
  const reach = Math.hypot(x, y);
  if (reach < DEAD_ZONE) return [];
  return Object.entries({ left: -x, right: x, up: -y, down: y }).flatMap(([id, along]) => {
    const key = keyOf(element(id));
    return along / reach > (held.includes(key) ? KEEPING_COSINE : TAKING_COSINE) ? [key] : [];
  });
}

/**
 * Lets each finger that comes down on `control` hold keys, wherever it then slides.
 *
 * @param {HTMLElement} control
 * @param {Keys} keys
 * @param {(finger: PointerEvent, held: number[]) => number[]} keysUnder
 */
function follow(control, keys, keysUnder) {
  /** @param {PointerEvent} finger */
  const holder = (finger) => `pointer ${finger.pointerId}`;
  /** @param {PointerEvent} finger */
  const press = (finger) => {
    keys.hold(holder(finger), keysUnder(finger, keys.heldBy(holder(finger))));
  };
  control.addEventListener("pointerdown", (finger) => {
    finger.preventDefault();
    control.setPointerCapture(finger.pointerId);
    press(finger);
  });
  control.addEventListener("pointermove", (finger) => {
    if (control.hasPointerCapture(finger.pointerId)) press(finger);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    control.addEventListener(end, (finger) => keys.hold(holder(finger), []));
  }
  // A long press must not open a menu, nor a double tap zoom.
  for (const gesture of ["contextmenu", "touchstart"]) {
    control.addEventListener(gesture, (event) => event.preventDefault());
  }
}
