// Asking the server, and telling the user when it fails.

import { button, fill, find, h } from "./dom.js";

export class Failure extends Error {
  /** @param {string} message @param {number} status 0 if the server gave no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Answers} Command
 * @param {Command} command
 * @param {object} details
 * @returns {Promise<Answers[Command]>}
 */
export async function ask(command, details = {}) {
  const body = JSON.stringify({ command, ...details });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  // The address's query is the server's key.
  const response = await fetch(`api${location.search}`, request).catch(() =>
    Promise.reject(new Failure("the server does not answer; is treeform serve still running?", 0)),
  );
  if (!response.ok) throw new Failure(await response.text(), response.status);
  return response.json();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} title @param {unknown} error @param {Keys} remedies by their labels */
export function warn(title, error, remedies = {}) {
  const buttons = Object.entries({ ...remedies, Dismiss: () => {} }).map(([label, remedy]) =>
    button(label, () => {
      clearWarning();
      remedy();
    }),
  );
  fill(find("#alert"), h("p", "", h("strong", "", title), " ", messageOf(error)), buttons).hidden = false;
}

export function clearWarning() {
  find("#alert").hidden = true;
}

/** @param {string} text @param {"" | "busy" | "good" | "bad"} className */
export function showStatus(text, className = "") {
  Object.assign(find("#status"), { textContent: text, className });
}
