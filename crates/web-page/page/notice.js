// A message over the top of the picture, with the choices that the player has.

import { element } from "./document.js";

let noticeTimer = 0;

/**
 * Replaces the notice. With no message and no choices there is none.
 *
 * @param {string} message
 * @param {Record<string, () => void>} choices Each by the label of its button.
 * @param {number} [milliseconds] After which it goes away. Without them, it takes the focus.
 */
export function notify(message, choices, milliseconds) {
  const buttons = Object.entries(choices).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { textContent, onclick }),
  );
  element("message").textContent = message;
  element("choices").replaceChildren(...buttons);
  element("notice").hidden = message === "" && buttons.length === 0;
  clearTimeout(noticeTimer);
  if (milliseconds) noticeTimer = setTimeout(() => notify("", {}), milliseconds);
  else buttons[0]?.focus({ preventScroll: true });
}
