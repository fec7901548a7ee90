// Keeps a game in the browser, one for each address of a page.

import { settings } from "./document.js";

/** @import { State } from "./emulator.js" */

const SAVE_NAME = `pmd85 ${location.pathname}`;

/** @returns {State | null} The saved game, unless it is of another build or storage is off. */
export function savedGame() {
  try {
    const saved = JSON.parse(localStorage.getItem(SAVE_NAME) ?? "{}");
    return saved.edition === settings.edition ? saved.state : null;
  } catch {
    return null;
  }
}

/**
 * @param {State | null} state With null, the saved game is forgotten.
 * @returns {boolean} False if storage is off or full.
 */
export function saveGame(state) {
  try {
    if (state) {
      localStorage.setItem(SAVE_NAME, JSON.stringify({ edition: settings.edition, state }));
    } else {
      localStorage.removeItem(SAVE_NAME);
    }
    return true;
  } catch {
    return false;
  }
}
