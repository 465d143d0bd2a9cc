// Comparing two annotators, and settling their differences row by row.

import { messageOf } from "./api.js";
import { conditionRows } from "./compare-conditions.js";
import { discourseRows } from "./compare-discourse.js";
import { button, count, fill, h, hints, menu, placeholder } from "./dom.js";
import { documentMenu } from "./files.js";
import { doneSwitch, listing, noteSaved, splitPath } from "./folder.js";
import { overview } from "./overview.js";
import { address, go } from "./route.js";
import { Session } from "./session.js";

/** The second annotator's folder stays the same from one document to the next. */
let lastFolder = "";

/** @param {Route} route @returns {Promise<View>} */
export async function compare(route) {
  const { path, document = "0" } = route;
  if (!path) return overview();
  const kind = listing.files.find((entry) => entry.path === path)?.kind ?? "discourse";
  const others = listing.files.filter((entry) => entry.kind === kind && entry.is_begun && entry.path !== path);
  const paths = others.map((entry) => entry.path);
  const other = route.other ?? counterpart(path, paths) ?? "";
  const options = ["", ...paths].map((name) => /** @type {[string, string]} */ ([name, name || "Choose…"]));
  const second = menu("Second annotation", options, other, (chosen) => go({ ...route, other: chosen }));
  const names = [h("span", "side side-0", "A"), h("h1", { title: path }, path), h("span", "side side-1", "B"), second];
  /** @type {Rows<any>} */
  const rows = kind === "text" ? conditionRows : discourseRows;
  const target = { paths: [path, other], document: Number(document) };
  const opened = other
    ? await Session.open(rows.command, target).catch(messageOf)
    : "Choose the second annotation above.";
  if (typeof opened !== "string") {
    [lastFolder] = splitPath(other);
    return new Adjudicator(opened, rows, names);
  }
  const canvas = h("div", "canvas", placeholder("Nothing to compare yet", opened));
  return { element: h("div", "workspace wide", h("div", "toolbar", names), canvas) };
}

/** The file of the same name in another folder, or one with another `_anno` number. @param {string} path @param {string[]} others */
function counterpart(path, others) {
  const name = (/** @type {string} */ own) =>
    splitPath(own)[1]
      .normalize()
      .replace(/_anno\d+/, "")
      .replace(/\.\w+$/, "");
  const namesakes = others.filter((other) => name(other) === name(path) && !other.includes("adjudicated/"));
  const innermost = (/** @type {string} */ own) => own.split("/").at(-2);
  // Where `ana/dev` and `ana/train` have the same names, the counterpart is in `bo/dev`.
  const parallel = namesakes.filter((other) => innermost(other) === innermost(path));
  const likely = parallel.length ? parallel : namesakes;
  return likely.find((other) => splitPath(other)[0] === lastFolder) ?? likely[0];
}

/** @template {"compare" | "compare-conditions"} Command */
class Adjudicator {
  toolbar = h("div", "toolbar");
  scores = h("div", "scores");
  grid = h("div", { className: "units comparison", tabIndex: 0, autofocus: true });
  faults = h("ul", "faults");
  footer = h("footer");
  element = h(
    "div",
    "workspace wide",
    this.toolbar,
    h("div", "canvas", this.scores, this.faults, this.grid),
    this.footer,
  );

  /** @param {Session<Command>} session @param {Rows<Answers[Command]>} rows @param {Child[]} names */
  constructor(session, rows, names) {
    this.session = session;
    this.rows = rows;
    this.names = names;
    this.selected = this.where((row) => !row.isSettled)[0] ?? this.where((row) => row.isMarked)[0] ?? 0;
    session.onchange = (action, isTravel) => {
      if (action && isTravel) this.selected = Number(action.row ?? this.selected);
      this.show();
      if (session.state.exists) noteSaved(session.state.path);
    };
    this.show();
  }

  /** @param {(row: Standing) => boolean} test */
  where(test, state = this.session.state) {
    return this.rows.standings(state).flatMap((row, index) => (test(row) ? [index] : []));
  }

  /** @param {number} side @param {(state: Answers[Command]) => number[]} choose the rows */
  take(side, choose) {
    const intent = (/** @type {Answers[Command]} */ state) => {
      const indices = choose(state);
      return { kind: "take", is_second: side === 1, row: indices[0], ...this.rows.name(state, side, indices) };
    };
    this.session.act(intent, { keepsPlaces: true });
  }

  /** @param {number} side @param {number} row */
  takeRow(side, row) {
    const action = { kind: "take", is_second: side === 1, row, ...this.rows.name(this.session.state, side, [row]) };
    this.selected = row;
    this.session.act(() => action, { keepsPlaces: true });
  }

  show() {
    const { session, rows } = this;
    const { state } = session;
    const [nOpen, nMarked] = [this.where((row) => !row.isSettled).length, this.where((row) => row.isMarked).length];
    const rest = (/** @type {number} */ side) =>
      button(
        `Take ${"AB"[side]} for the rest`,
        () => this.take(side, (now) => this.where((row) => !row.isSettled, now)),
        { disabled: !nOpen },
      );
    const [isOutdated, build] = [rows.isOutdated(state), () => this.take(0, () => [])];
    const title = nOpen ? "Settle every difference first" : "";
    this.done = doneSwitch(session, state.path, {
      disabled: nOpen > 0,
      title,
      isOutdated: isOutdated || nOpen > 0,
      prepare: build,
    });
    fill(
      this.toolbar,
      this.names,
      "documents" in state && documentMenu(state.documents),
      h("span", "spacer"),
      isOutdated && button("Update the file", build, { className: "primary", title: "An input has changed" }),
      rest(0),
      rest(1),
      session.buttons(),
      this.done,
    );
    const figures = [...rows.figures(state), ["Differences settled", `${nMarked - nOpen} of ${nMarked}`]];
    fill(
      this.scores,
      figures.map(([name, value]) => value && h("div", "", h("b", "", value), name)),
    );
    const faults = rows.faults(state);
    fill(
      this.faults,
      faults.map(({ row, message }) => h("li", { onclick: () => this.select(row) }, message)),
    );
    rows.draw(this.grid, state, (side, row) => this.takeRow(side, row));
    const result = state.exists
      ? h("a", { href: address({ view: rows.view, path: state.path }) }, state.path)
      : state.path;
    fill(
      this.footer,
      hints([
        ["↑ ↓", "differences"],
        ["A", "take A"],
        ["B", "take B"],
      ]),
      h("span", "spacer"),
      h("span", "", "Your choices go to ", result),
      faults.length > 0 && h("span", "badge bad", count(faults.length, "fault")),
    );
    this.select(this.selected);
  }

  /** @param {number | undefined} index */
  select(index) {
    this.selected = index ?? this.selected;
    for (const [own, row] of this.grid.querySelectorAll(".pair").entries())
      row.classList.toggle("selected", own === this.selected);
    this.grid.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  }

  /** @returns {Keys} */
  keys() {
    const marked = this.where((row) => row.isMarked);
    const down = () => this.select(marked.find((index) => index > this.selected));
    const up = () => this.select(marked.findLast((index) => index < this.selected));
    const take = (/** @type {number} */ side) => () => {
      if (marked.includes(this.selected)) this.takeRow(side, this.selected);
      down();
    };
    const moves = { ArrowDown: down, j: down, ArrowUp: up, k: up };
    return { ...this.session.keys, ...moves, a: take(0), b: take(1), d: () => this.done?.click() };
  }
}
