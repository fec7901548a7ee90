// The host's keyboard.

import { settings } from "./document.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function listenToKeyboard(game) {
  addEventListener("keydown", (event) => {
    const place = placeOf(event);
    if (place === "Pause" || (event.ctrlKey && place === "KeyP")) {
      event.preventDefault();
      if (!event.repeat) game.togglePause();
    } else if (event.metaKey) {
      // On macOS no key is heard to go up while Command is down.
      game.keys.releaseAll();
    } else if (game.isRunning && !event.ctrlKey && place in settings.keyboard) {
      // Only while the game runs: in a pause, Tab and Enter work the page's own buttons.
      event.preventDefault();
      game.keys.hold(event.code, [settings.keyboard[place]]);
    }
  });
  addEventListener("keyup", (event) => {
    if (game.keys.heldBy(event.code).length > 0) event.preventDefault();
    game.keys.hold(event.code, []);
    // With both down, Windows tells of only one Shift going up.
    if (event.key === "Shift" && !event.shiftKey) {
      for (const code of ["ShiftLeft", "ShiftRight"]) game.keys.hold(code, []);
    }
  });
  addEventListener("blur", () => game.keys.releaseAll());
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} Where the key is. A letter is where a US keyboard has it, whatever the layout.
 */
function placeOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
}
