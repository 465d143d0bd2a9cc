// The keyboard. Keys typed during a save wait for it, so that each acts on what the one before it left.

import { saving } from "./session.js";

/** A key's own name, after `^` with Ctrl or Command. Only Shift makes a letter a capital. @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const own = key.length > 1 ? key : shiftKey ? key.toUpperCase() : key.toLowerCase();
  // Ctrl with Alt is AltGr, which many keyboards need for brackets.
  return (metaKey || ctrlKey !== altKey ? (altKey ? "Alt+" : "^") : "") + own;
}

/** @type {KeyboardEvent[]} */
const waiting = [];

async function replay() {
  while (waiting.length) {
    if ((await saving) === false) return waiting.splice(0);
    const [event, target] = [waiting[0], document.activeElement];
    if (target instanceof HTMLInputElement && event.key.length === 1) {
      target.value += event.key;
      target.dispatchEvent(new Event("input"));
    } else target?.dispatchEvent(new KeyboardEvent("keydown", event));
    waiting.shift();
  }
}

/** @param {() => Keys} keys those that apply at the moment */
export function listenToKeys(keys) {
  addEventListener("keydown", (event) => {
    const [target, name] = [/** @type {HTMLElement} */ (event.target), keyName(event)];
    if (target.closest("dialog[open]") || event.defaultPrevented) return;
    if (target.matches("input, textarea, select")) return name === "Escape" && target.blur();
    if (target.matches("a, button, summary") && ["Enter", " "].includes(name)) return;
    const action = /** @type {Partial<Keys>} */ (keys())[name];
    if (saving && (action || name.length === 1 || name === "Escape" || name.startsWith("Arrow"))) {
      if (waiting.push(event) === 1) replay();
    } else if (action) action();
    else return;
    event.preventDefault();
  });
}
