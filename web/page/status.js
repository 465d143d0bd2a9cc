// What the page says about its work: busy, saved or in trouble. It follows from what is under way and what has failed.

import { messageOf } from "./api.js";
import { button, fill, find, h } from "./dom.js";

/** @type {Set<{ text: string }>} */
const tasks = new Set();
/** By whoever is in trouble. @type {Map<unknown, { element: HTMLElement, isUnsaved: boolean }>} */
const alerts = new Map();
let message = { textContent: "", className: "" };

/** It sends `idle` when no work is left, and `upset` when keys that were typed ahead have lost their meaning. */
export const work = new EventTarget();
export const isBusy = () => tasks.size > 0;

function show() {
  const [task, troubles] = [[...tasks].at(-1), [...alerts.values()]];
  const unsaved = troubles.some((one) => one.isUnsaved) && { textContent: "Not saved", className: "bad" };
  Object.assign(find("#status"), task ? { textContent: task.text, className: "busy" } : unsaved || message);
  const elements = troubles.map((one) => one.element);
  fill(find("#alert"), elements).hidden = !elements.length;
}

/** Keys wait for it. @param {string} text @param {() => Promise<unknown>} run */
export async function during(text, run) {
  const task = { text };
  tasks.add(task);
  show();
  try {
    await run();
  } finally {
    tasks.delete(task);
    show();
    if (!isBusy()) work.dispatchEvent(new Event("idle"));
  }
}

/** It shows only while nothing is under way or unsaved. @param {string} text @param {"" | "good" | "bad"} className */
export function say(text, className = "") {
  message = { textContent: text, className };
  show();
}

/** @param {unknown} owner @param {string} title @param {unknown} error @param {Keys} remedies by their labels */
export function alertFor(owner, title, error, remedies, isUnsaved = true) {
  const buttons = Object.entries(remedies).map(([label, remedy]) =>
    button(label, () => {
      endAlert(owner);
      remedy();
    }),
  );
  const element = h("div", "", h("p", "", h("strong", "", title), " ", messageOf(error)), buttons);
  alerts.set(owner, { element, isUnsaved });
  show();
}

/** @param {unknown} owner */
export function endAlert(owner) {
  alerts.delete(owner);
  show();
}

/** Trouble that leaves nothing waiting. @param {string} title @param {unknown} error @param {Keys} remedies */
export const warn = (title, error, remedies = {}) =>
  alertFor(warn, title, error, { ...remedies, Dismiss: () => {} }, false);

export const clearWarning = () => endAlert(warn);
