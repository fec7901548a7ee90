// Starts the game, and wires the page to it.

import { element, settings, unpack } from "./document.js";
import { Emulator } from "./emulator.js";
import { Game } from "./game.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { notify } from "./notice.js";
import { listenToTouch } from "./touch.js";

async function main() {
  const [player, program] = await Promise.all([
    unpack(settings.player).then(WebAssembly.compile),
    unpack(settings.program),
  ]);
  const newEmulator = async () => new Emulator(await WebAssembly.instantiate(player), program);
  const game = new Game(await newEmulator(), newEmulator);
  listenToKeyboard(game);
  listenToTouch(game.keys);
  listenToGamepads(game);
  listenToTools(game);

  for (const gesture of ["keydown", "pointerup", "touchend"]) {
    addEventListener(gesture, () => game.speaker.wake());
  }
  addEventListener("pagehide", () => game.pause());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) game.pause();
  });
}

/** @param {Game} game */
function listenToTools(game) {
  element("pause").onclick = () => game.togglePause();
  element("restart").onclick = () => game.restart();
  element("mute").onclick = () => {
    game.speaker.isMuted = !game.speaker.isMuted;
    showPressed("mute", game.speaker.isMuted);
  };
  element("show-keyboard").onclick = () => {
    showPressed("show-keyboard", document.body.classList.toggle("typing"));
  };
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen({ navigationUI: "hide" });
  document.onfullscreenchange = () => showPressed("full-screen", !!document.fullscreenElement);
}

/**
 * @param {string} id
 * @param {boolean} isPressed
 */
function showPressed(id, isPressed) {
  element(id).setAttribute("aria-pressed", String(isPressed));
}

// A laptop with a touch screen gets the controls at the first touch.
document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
addEventListener("touchstart", () => document.body.classList.add("touch"), { once: true });

main().catch((error) => notify(`This browser cannot play the page. ${error}`, {}));
