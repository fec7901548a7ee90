// Runs the emulator in real time, and pauses, restarts and saves it.
//
// Frames are timed by the clock and not by the display, so its rate does not matter.

import { Display } from "./display.js";
import { element, settings } from "./document.js";
import { Outcome } from "./emulator.js";
import { Keys } from "./keys.js";
import { notify } from "./notice.js";
import { savedGame, saveGame } from "./saves.js";
import { Speaker } from "./speaker.js";

/** @import { Emulator } from "./emulator.js" */

/** A host that falls further behind does not try to catch up. */
const MOST_MILLISECONDS_LATE = 250;
/** The longest work between two pictures. */
const TURN_MILLISECONDS = 50;
/** A browser that is killed gives no warning, so the game is also saved this often. */
const SAVE_MILLISECONDS = 10_000;
const UNDO_MILLISECONDS = 8000;

export class Game {
  keys = new Keys((key, down) => this.isRunning && this.#emulator.setKey(key, down));
  speaker = new Speaker();
  #display = new Display();
  #emulator;
  #newEmulator;
  /** @type {"running" | "paused" | "over"} */
  #state = "paused";
  /** When the next frame is due. */
  #due = 0;
  /** The time that loading took is not made up for. */
  #wasHurried = false;
  #savedAt = 0;
  #timer = 0;

  /**
   * Starts the program, or offers to go on with the saved game.
   *
   * @param {Emulator} emulator
   * @param {() => Promise<Emulator>} newEmulator Gives another, for a restart.
   */
  constructor(emulator, newEmulator) {
    this.#emulator = emulator;
    this.#newEmulator = newEmulator;
    const saved = savedGame();
    if (saved) {
      emulator.restore(saved);
      this.#display.show(emulator.picture());
      this.#wait("Your game is where you left it.");
    } else {
      this.#run();
    }
  }

  /** @returns {boolean} */
  get isRunning() {
    return this.#state === "running";
  }

  togglePause() {
    if (this.#state === "paused") this.#run();
    else this.pause();
  }

  pause() {
    if (!this.isRunning) return;
    this.keys.releaseAll();
    this.#wait(this.#save() ? "Paused, and saved." : "Paused. This browser cannot save the game.");
  }

  /** A slip of the thumb must not cost a game, so this can be undone for a while. */
  async restart() {
    const [abandoned, wasOver] = [this.#emulator, this.#state === "over"];
    this.#switchTo(await this.#newEmulator());
    if (!wasOver) notify("", { Undo: () => this.#switchTo(abandoned) }, UNDO_MILLISECONDS);
  }

  /** @param {Emulator} emulator */
  #switchTo(emulator) {
    this.keys.releaseAll();
    this.#emulator = emulator;
    this.#run();
  }

  #run() {
    this.keys.releaseAll();
    this.#enter("running");
    notify("", {});
    this.#due = this.#savedAt = performance.now();
    this.#turn();
  }

  /** @param {string} message */
  #wait(message) {
    this.#enter("paused");
    notify(message, { "Go on": () => this.#run(), "Start again": () => this.restart() });
  }

  /** @param {string} message */
  #end(message) {
    this.#enter("over");
    saveGame(null);
    notify(message, { "Start again": () => this.restart() });
  }

  /** @param {"running" | "paused" | "over"} state */
  #enter(state) {
    clearTimeout(this.#timer);
    this.#state = state;
    element("pause").setAttribute("aria-pressed", String(state === "paused"));
  }

  /** Runs the frames that are due, shows the last, and sleeps until the next. */
  #turn() {
    const started = performance.now();
    this.#due = Math.max(this.#due, started - MOST_MILLISECONDS_LATE);
    do this.#frame();
    while (this.isRunning && this.#due <= started && this.#hasTime(started));
    this.#display.show(this.#emulator.picture());
    if (!this.isRunning) return;
    if (started - this.#savedAt > SAVE_MILLISECONDS) this.#save();
    this.#timer = setTimeout(() => this.#turn(), Math.ceil(this.#due - performance.now()));
  }

  /**
   * @param {number} started
   * @returns {boolean}
   */
  #hasTime(started) {
    return performance.now() - started < TURN_MILLISECONDS;
  }

  #frame() {
    switch (this.#emulator.advance()) {
      case Outcome.PLAYED:
        this.#due = (this.#wasHurried ? performance.now() : this.#due) + settings.frameMilliseconds;
        this.#wasHurried = false;
        this.speaker.play(this.#emulator.sound());
        break;
      case Outcome.HURRIED:
        this.#wasHurried = true;
        break;
      case Outcome.ENDED:
        this.#end("The program has ended.");
        break;
      default:
        this.#end(`It cannot go on: ${this.#emulator.failure()}.`);
    }
  }

  /** @returns {boolean} Whether it could be saved. */
  #save() {
    this.#savedAt = performance.now();
    return saveGame(this.#emulator.state());
  }
}
