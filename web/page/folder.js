// What the folder holds. It is asked for again and again, so that new and mended files show without a reload.

import { ask } from "./api.js";
import { button } from "./dom.js";
import { during, warn } from "./status.js";

const WATCH_MS = 2000;
const NATURAL = new Intl.Collator("en", { numeric: true });

/** @type {Listing} */
export let listing;
/** Why each broken file cannot be read. @type {Map<string, string>} */
export let faults = new Map();
/** It sends `change`. */
export const folder = new EventTarget();

/** @param {string} path */
export const splitPath = (path) => [path.slice(0, path.lastIndexOf("/") + 1), path.slice(path.lastIndexOf("/") + 1)];

/** @param {unknown} a @param {unknown} b */
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** Answers may come out of order. */
let [nAsked, latest] = [0, 0];

export async function loadFiles() {
  const [own, answer] = [++nAsked, await ask("list")];
  answer.files.sort((a, b) => {
    const [first, second] = [splitPath(a.path), splitPath(b.path)];
    return NATURAL.compare(first[0], second[0]) || NATURAL.compare(first[1], second[1]);
  });
  latest = Math.max(latest, own);
  if (own < latest || !differ(answer, listing)) return;
  listing = answer;
  folder.dispatchEvent(new Event("change"));
}

export async function watchFolder() {
  const look = async () => {
    const found = Object.entries(await ask("faults"));
    await loadFiles();
    if (!differ(found, [...faults])) return;
    faults = new Map(found);
    folder.dispatchEvent(new Event("change"));
  };
  // A server that is gone is reported by the next thing that the user does.
  if (!document.hidden) await look().catch(() => {});
  setTimeout(watchFolder, WATCH_MS);
}

/** @param {string} path */
const entryOf = (path) => listing.files.find((entry) => entry.path === path);

/** Lists a file that a save has just made, before a key can step from it. @param {string} path */
export function noteSaved(path) {
  if (entryOf(path)?.is_begun) return;
  during("Saving…", () => loadFiles().catch((error) => warn("The files cannot be listed:", error)));
}

/**
 * A switch that marks a file as done, once the changes before it are saved.
 * @param {import("./session.js").Session<any>} session
 * @param {string} path
 * @param {{ disabled?: boolean, title?: string, isOutdated?: boolean, prepare?: () => void }} options
 */
export function doneSwitch(session, path, { isOutdated, prepare, ...options } = {}) {
  const isDone = Boolean(entryOf(path)?.is_done) && !isOutdated;
  const run = async () => {
    await ask("mark-done", { path, is_done: !isDone });
    await loadFiles();
    session.onchange();
  };
  const toggle = () => {
    if (!isDone) prepare?.();
    session.queue({ run, keepsPlaces: true });
  };
  const element = button("Done", toggle, { ...options, key: "D", className: "switch" });
  return Object.assign(element, { ariaPressed: String(isDone) });
}
