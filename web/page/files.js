// The list of the folder's files, with those that are done and those that are broken.

import { button, classes, fill, find, h, menu } from "./dom.js";
import { faults, folder, listing, splitPath } from "./folder.js";
import { isComposing } from "./keys.js";
import { setPanel } from "./panels.js";
import { address, currentRoute, go } from "./route.js";

/** More rows than this are drawn only around the open file; the filter finds the others. */
const MAX_ROWS = 300;

/** The files that each view opens. @type {Record<string, { shows: (entry: Entry) => boolean, wanted: string }>} */
const VIEWS = {
  discourse: {
    shows: (entry) => entry.kind === "discourse" || (entry.kind === "text" && !entry.has_tree),
    wanted: "texts (.txt) or discourse files (.dep, .tsv, .rs3, .rs4, .rsd or .dis)",
  },
  compare: {
    shows: (entry) => entry.kind === "discourse" || (entry.kind === "text" && entry.is_begun),
    wanted: "two annotations of a text, under the same name in a folder for each annotator",
  },
  conditions: { shows: (entry) => entry.kind === "text", wanted: "texts (.txt)" },
  explore: { shows: (entry) => entry.kind === "trees", wanted: "trees in brackets (.mrg)" },
};

let nRows = MAX_ROWS;

const filter = h("input", { type: "search", placeholder: "Filter files", ariaLabel: "Filter files" });
const unfinished = h("input", { type: "checkbox" });
filter.oninput = unfinished.onchange = () => showFiles();
filter.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  const [first] = inView().filter(isShown);
  if (!first) return;
  filter.value = "";
  filter.blur();
  open(first);
};
const [summary, rows, advice] = [h("div", "summary"), h("nav"), h("div", "placeholder")];
const onlyUnfinished = h("label", "", unfinished, "Unfinished only");
fill(find("#files"), summary, filter, onlyUnfinished, rows);
folder.addEventListener("change", () => showFiles(false));

const ownView = () => VIEWS[currentRoute().view ?? ""] ?? VIEWS.discourse;
const inView = () => listing.files.filter(ownView().shows);

/** @param {Entry} entry */
const isShown = (entry) =>
  entry.path.toLowerCase().includes(filter.value.toLowerCase()) && !(unfinished.checked && entry.is_done);

/** @param {Entry | undefined} entry */
function open(entry) {
  const { view, tool } = currentRoute();
  if (entry) go({ view, tool, path: entry.path });
}

/** What a view shows with no file open. It follows the folder. @param {string} title @param {string} text */
export function nothingOpen(title, text) {
  const invitation = h("div", "invitation", h("h2", "", title), h("p", "", text));
  const lack = h("div", "lack", h("h2"), h("p", "", `Add ${ownView().wanted}. They show here as they arrive.`));
  fill(advice, invitation, lack);
  showAdvice();
  return advice;
}

function showAdvice() {
  advice.classList.toggle("empty", !inView().length);
  const heading = advice.querySelector(".lack h2");
  if (heading)
    heading.textContent = `${listing.folder} ${listing.files.length ? "has no file for this view" : "is empty"}`;
}

export function showFiles(reveals = true) {
  const [{ view, tool, path }, all] = [currentRoute(), inView()];
  const [entries, nDone] = [all.filter(isShown), all.filter((entry) => entry.is_done).length];
  const hasProgress = view !== "explore" && all.length > 0;
  fill(
    summary,
    h("strong", "", listing.folder),
    hasProgress && [h("span", "", `${nDone} of ${all.length} done`), h("progress", { max: all.length, value: nDone })],
  );
  onlyUnfinished.hidden = !hasProgress;
  const at = entries.findIndex((entry) => entry.path === path);
  rows.className = hasProgress ? "tracked" : "";
  const start = Math.max(0, at + 1 - Math.floor(0.9 * nRows));
  const row = (/** @type {Entry} */ entry, /** @type {number} */ index) => {
    const [[subfolder, name], fault] = [splitPath(entry.path), faults.get(entry.path)];
    const isCurrent = entry.path === path;
    const className = classes({ done: entry.is_done, begun: entry.is_begun, current: isCurrent, broken: fault });
    const usual = entry.path + (entry.is_done ? " (done)" : "");
    const title = fault ? `${fault}\nMend that place in a text editor.` : usual;
    const isFirst = index === 0 || splitPath(entries[start + index - 1].path)[0] !== subfolder;
    const href = address({ view, tool, path: entry.path });
    return [isFirst && subfolder && h("h3", "", subfolder), h("a", { href, className, title }, name)];
  };
  const more = () => {
    nRows = entries.length * 2;
    showFiles();
  };
  const whole = { explore: "All files", compare: "Overview" }[view ?? ""];
  fill(
    rows,
    whole && h("a", { href: address({ view, tool }), className: path ? "whole" : "whole current" }, whole),
    entries.slice(start, start + nRows).flatMap(row),
    all.length > 0 && !entries.length && h("p", "muted", filter.value ? "No file matches." : "Every file is done."),
    (start > 0 || entries.length > nRows) && button(`Show all ${entries.length}`, more),
  );
  if (reveals) rows.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  showAdvice();
}

/** Past the last file that matches the filter, the filter is dropped. @param {1 | -1} direction */
function step(direction) {
  const all = direction > 0 ? inView() : inView().reverse();
  const ahead = all.slice(all.findIndex((entry) => entry.path === currentRoute().path) + 1);
  if (ahead.length && !ahead.some(isShown)) filter.value = "";
  open(ahead.find(isShown));
}

function beginFilter() {
  if (!filter.checkVisibility()) setPanel("files", true);
  filter.select();
}

/** @type {Keys} */
export const fileKeys = { "]": () => step(1), "[": () => step(-1), "/": beginFilter };

/** For a file with several documents. @param {string[]} names */
export function documentMenu(names) {
  const route = currentRoute();
  const options = names.map((name, index) => /** @type {[string, string]} */ ([String(index), name]));
  return names.length > 1 && menu("Document", options, route.document ?? "0", (document) => go({ ...route, document }));
}
