// Gamepads, in the browser's standard layout. They press what the controls on the screen do.

import { element } from "./document.js";
import { keyOf } from "./keys.js";
import { directions } from "./touch.js";

/** @import { Game } from "./game.js" */

const GamepadKey = Object.freeze({ START: 9, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 });
/** A gamepad sends no events, so it is asked this often. */
const POLL_MILLISECONDS = 16;

/** @param {Game} game */
export function listenToGamepads(game) {
  let wasStartDown = false;
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const held = game.keys.heldBy("gamepads");
    game.keys.hold(
      "gamepads",
      pads.flatMap((pad) => keysOfGamepad(pad, held)),
    );
    const isStartDown = pads.some((pad) => pad.buttons[GamepadKey.START]?.pressed);
    if (isStartDown && !wasStartDown) game.togglePause();
    wasStartDown = isStartDown;
  };
  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MILLISECONDS), { once: true });
}

/**
 * @param {Gamepad} pad
 * @param {number[]} held
 * @returns {number[]}
 */
function keysOfGamepad({ axes: [stickX = 0, stickY = 0], buttons }, held) {
  /** @param {number} button */
  const down = (button) => Number(buttons[button]?.pressed ?? false);
  const x = stickX + down(GamepadKey.RIGHT) - down(GamepadKey.LEFT);
  const y = stickY + down(GamepadKey.DOWN) - down(GamepadKey.UP);
  const pressed = [...element("buttons").children].filter((_, button) => down(button));
  return [...directions(x, y, held), ...pressed.map(keyOf)];
}
