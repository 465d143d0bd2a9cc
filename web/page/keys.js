// The keyboard. Keys typed while the page is busy wait, so that each acts on what the one before it left.

import { isBusy, work } from "./status.js";

const EDITING_KEY = /^(.|\^[zZy]|(Shift\+)?(Arrow\w+|Page\w+|Home|End|Enter|Escape|Backspace|Delete))$/u;

/** A key's own name, after `^` with Ctrl or Command. Only Shift makes a letter a capital. @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const letter = shiftKey ? key.toUpperCase() : key.toLowerCase();
  const named = shiftKey ? `Shift+${key}` : key;
  // Ctrl with Alt is AltGr, which many keyboards need for brackets.
  return (metaKey || ctrlKey !== altKey ? (altKey ? "Alt+" : "^") : "") + (key.length > 1 ? named : letter);
}

/** Whether an input method has the key. Safari tells only by the key's code. @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** @type {KeyboardEvent[]} */
const waiting = [];

/** A made-up event types nothing, so that is done here. @param {KeyboardEvent} event */
function replay(event) {
  const [target, name] = [document.activeElement ?? document.body, keyName(event)];
  if (target instanceof HTMLInputElement && (name.length === 1 || name === "Backspace")) {
    const [start, end] = [target.selectionStart ?? 0, target.selectionEnd ?? 0];
    if (name.length === 1) target.setRangeText(event.key, start, end, "end");
    else target.setRangeText("", Math.min(start, Math.max(0, end - 1)), end, "end");
    target.dispatchEvent(new Event("input"));
  } else target.dispatchEvent(new KeyboardEvent("keydown", event));
}

work.addEventListener("upset", () => waiting.splice(0));
work.addEventListener("idle", () => {
  while (waiting.length && !isBusy()) replay(/** @type {KeyboardEvent} */ (waiting.shift()));
});

/** @param {() => Keys} keys those that apply at the moment */
export function listenToKeys(keys) {
  addEventListener("keydown", (event) => {
    const [target, name] = [/** @type {HTMLElement} */ (event.target), keyName(event)];
    if (target.closest("dialog") || event.defaultPrevented || isComposing(event)) return;
    if (target.matches("input:not([type=checkbox]), textarea, select")) return name === "Escape" && target.blur();
    if (target.matches("a, button, summary, input") && ["Enter", " "].includes(name)) return;
    const action = /** @type {Partial<Keys>} */ (keys())[name];
    if (isBusy() && EDITING_KEY.test(name)) waiting.push(event);
    else if (action) action();
    else return;
    event.preventDefault();
  });
}
