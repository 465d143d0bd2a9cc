// The list of the folder's files, with those that are done.

import { ask, warn } from "./api.js";
import { button, classes, fill, find, h, menu } from "./dom.js";
import { address, currentRoute, go } from "./route.js";

/** More rows than this are drawn only around the open file; the filter finds the others. */
const MAX_ROWS = 300;

/** @type {Record<string, (entry: Entry) => boolean>} */
const SHOWN_IN = {
  discourse: (entry) => entry.kind === "discourse" || (entry.kind === "text" && !entry.has_tree),
  compare: (entry) => entry.kind === "discourse",
  conditions: (entry) => entry.kind === "text",
  explore: (entry) => entry.kind === "trees",
};

/** @type {Listing} */
export let listing;
let nRows = MAX_ROWS;

/** @type {HTMLInputElement} */
const filter = h("input", {
  type: "search",
  placeholder: "Filter files",
  ariaLabel: "Filter files",
  oninput: showFiles,
});
filter.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const [first] = shown();
  if (first) filter.value = "";
  open(first);
});
const [summary, rows] = [h("div", "summary"), h("nav")];
fill(find("#files"), summary, filter, rows);

export async function loadFiles() {
  listing = await ask("list");
  const folder = (/** @type {Entry} */ { path }) => splitPath(path)[0];
  listing.files.sort((a, b) => Number(folder(a) > folder(b)) - Number(folder(a) < folder(b)));
  showFiles();
}

const inView = () => listing.files.filter(SHOWN_IN[currentRoute().view ?? ""] ?? SHOWN_IN.discourse);
const shown = () => inView().filter((entry) => entry.path.toLowerCase().includes(filter.value.toLowerCase()));

/** @param {Entry | undefined} entry */
function open(entry) {
  const { view, tool } = currentRoute();
  if (entry) go({ view, tool, path: entry.path });
}

/** @param {string} path */
export const splitPath = (path) => [path.slice(0, path.lastIndexOf("/") + 1), path.slice(path.lastIndexOf("/") + 1)];

export function showFiles() {
  const [{ view, tool, path }, all, entries] = [currentRoute(), inView(), shown()];
  const nDone = all.filter((entry) => entry.is_done).length;
  const hasProgress = view !== "explore" && all.length > 0;
  fill(
    summary,
    h("strong", "", listing.folder),
    hasProgress && [h("span", "", `${nDone} of ${all.length} done`), h("progress", { max: all.length, value: nDone })],
  );
  const at = entries.findIndex((entry) => entry.path === path);
  rows.className = hasProgress ? "tracked" : "";
  const start = Math.max(0, at + 1 - Math.floor(0.9 * nRows));
  const row = (/** @type {Entry} */ entry, /** @type {number} */ index) => {
    const [folder, name] = splitPath(entry.path);
    const className = classes({ done: entry.is_done, begun: entry.is_begun, current: entry.path === path });
    const title = entry.path + (entry.is_done ? " (done)" : "");
    const isFirst = index === 0 || splitPath(entries[start + index - 1].path)[0] !== folder;
    const href = address({ view, tool, path: entry.path });
    return [isFirst && folder && h("h3", "", folder), h("a", { href, className, title }, name)];
  };
  const more = () => {
    nRows = entries.length * 2;
    showFiles();
  };
  fill(
    rows,
    view === "explore" && h("a", { href: address({ view, tool }), className: path ? "" : "current" }, "All files"),
    entries.slice(start, start + nRows).flatMap(row),
    (start > 0 || entries.length > nRows) && button(`Show all ${entries.length}`, more),
  );
  rows.querySelector(".current")?.scrollIntoView({ block: "nearest" });
}

/** @param {number} distance */
function step(distance) {
  const entries = shown();
  open(entries[entries.findIndex((entry) => entry.path === currentRoute().path) + distance]);
}

/** @type {Keys} */
export const fileKeys = { "]": () => step(1), "[": () => step(-1), "/": () => filter.select() };

/** @param {string} path */
const entryOf = (path) => listing.files.find((entry) => entry.path === path);

/** A switch that marks a file as done. @param {string} path */
export function doneSwitch(path) {
  const toggle = async () => {
    try {
      await ask("mark-done", { path, is_done: !entryOf(path)?.is_done });
      await loadFiles();
      element.ariaPressed = String(Boolean(entryOf(path)?.is_done));
    } catch (error) {
      warn("Not saved:", error);
    }
  };
  const element = button("Done", toggle, { key: "D", className: "switch" });
  element.ariaPressed = String(Boolean(entryOf(path)?.is_done));
  return element;
}

/** Lists a file that a save has just made. @param {string} path */
export function noteSaved(path) {
  if (!entryOf(path)?.is_begun) loadFiles().catch((error) => warn("The files cannot be listed:", error));
}

/** For a file with several documents. @param {string[]} names */
export function documentMenu(names) {
  const route = currentRoute();
  const options = names.map((name, index) => /** @type {[string, string]} */ ([String(index), name]));
  return names.length > 1 && menu("Document", options, route.document ?? "0", (document) => go({ ...route, document }));
}
