// Annotating discourse: what the keys and the pointer do to a document.

import { button, clamp, fill, h, hints, menu } from "./dom.js";
import { documentMenu, nothingOpen } from "./files.js";
import { doneSwitch, listing, noteSaved, splitPath } from "./folder.js";
import { checks, isDoubtful, unitDetails } from "./inspector.js";
import { loadExamples, pickRelation } from "./relations.js";
import { address, currentRoute } from "./route.js";
import { gone, Session } from "./session.js";
import { pieces, places, Units, unitAt } from "./units.js";

/** @typedef {{ name: "attach", head: number, typed: string, isFurther: boolean }} Attaching */
/** @typedef {{ name: "split", pieces: string[], gap: number }} Splitting */

/** @param {Route} route @returns {Promise<View>} */
export async function discourse({ path, document = "0", unit = "1" }) {
  if (!path)
    return { element: nothingOpen("Annotate discourse", "Choose a text or a discourse file on the left, or press ].") };
  return new Editor(await Session.open("discourse", { path, document: Number(document) }), Number(unit) || 1);
}

class Editor {
  units = new Units();
  toolbar = h("div", "toolbar");
  footer = h("footer");
  details = h("div", "details");
  checks = h("section", "checks");
  element = h(
    "div",
    "workspace",
    this.toolbar,
    h("div", "canvas", this.units.element),
    this.footer,
    h("aside", "", this.details, this.checks),
  );
  /** @type {Attaching | Splitting | undefined} */
  mode;

  /** @param {Session<"discourse">} session @param {number} selected */
  constructor(session, selected) {
    this.session = session;
    this.selected = clamp(selected, 1, session.state.units.length);
    session.onchange = (action, isTravel) => {
      if (isTravel) this.selected = Number(action?.unit ?? this.selected);
      else if (action?.kind === "split") this.selected = Number(action.unit) + 1;
      this.selected = Math.min(this.selected, this.state.units.length);
      this.mode = undefined;
      this.follow(this.state);
      this.show();
      this.units.reveal(this.selected);
    };
    session.target.scheme = session.state.scheme;
    this.listenToPointer();
    this.show();
    loadExamples().then(() => this.showSelection());
  }

  get state() {
    return this.session.state;
  }

  get unit() {
    return this.state.units[this.selected - 1];
  }

  /** The selected unit, with the state that gives its number a meaning. @returns {[Discourse, number]} */
  get place() {
    return [this.state, this.selected];
  }

  /** Raw text and copies are saved under a new name. @param {Discourse} state */
  follow({ path, exists, document, scheme }) {
    this.session.target.scheme = scheme;
    if (!exists || path === this.session.target.path) return;
    if (currentRoute().path === this.session.target.path)
      history.replaceState(null, "", address({ view: "discourse", path }));
    Object.assign(this.session.target, { path, document });
    noteSaved(path);
  }

  show() {
    const { state, session } = this;
    const schemes = listing.schemes.map((name) => /** @type {[string, string]} */ ([name, name]));
    const chooseScheme = (/** @type {string} */ name) => {
      session.act(() => ({ kind: "choose-scheme", name }));
      this.units.element.focus({ preventScroll: true });
    };
    this.done = doneSwitch(session, state.path, { disabled: !state.exists });
    fill(
      this.toolbar,
      h("h1", { title: state.path }, splitPath(state.path)[1]),
      h("span", "badge", state.exists ? state.format : "made at the first change"),
      documentMenu(state.documents),
      h("span", "spacer"),
      menu("Scheme", [["", "its own relations"], ...schemes], state.scheme, chooseScheme),
      button("Parser’s draft", () => this.draft(), { key: "P", className: state.exists ? "" : "primary" }),
      session.buttons(),
      this.done,
    );
    this.units.show(state);
    fill(
      this.checks,
      checks(state, (id) => this.select(id, "center")),
    );
    this.showSelection();
  }

  showSelection() {
    const { mode, state, units, selected: id } = this;
    units.select(id, mode?.name === "attach" ? mode.head : (state.units[id - 1].arcs[0]?.head ?? 0));
    units.element.classList.toggle("attaching", mode?.name === "attach");
    fill(
      this.details,
      unitDetails(state, id, (kind, details) => this.edit(kind, details)),
    );
    if (mode?.name === "attach") {
      const isKnown = mode.head <= state.units.length;
      if (isKnown) units.preview(id, mode.head);
      const keys = hints([
        ["↑ ↓", "move"],
        ["1–9", "type its number"],
        ["Enter", "choose"],
        ["Esc", "cancel"],
      ]);
      const prompt = `Head of unit ${id}: ${mode.head === id ? "…" : mode.head || "root"}`;
      fill(this.footer, h("strong", "", isKnown ? prompt : `There is no unit ${mode.typed}`), keys);
    } else if (mode?.name === "split") {
      const piece = (/** @type {string} */ text, /** @type {number} */ gap) =>
        h(
          "span",
          { className: gap === mode.gap ? "piece cut" : "piece", onclick: () => this.split({ ...mode, gap }) },
          text,
        );
      units.replaceText(id, mode.pieces.map(piece));
      const keys = hints([
        ["← →", "move"],
        ["Enter", "split"],
        ["Esc", "cancel"],
      ]);
      fill(this.footer, h("strong", "", "First word of the new unit"), keys);
    } else {
      const keys = this.keys();
      const tool = (/** @type {string[]} */ [label, key]) =>
        button(label, keys[key.toLowerCase()], { key, className: "quiet" });
      const tools = [
        ["Attach", "A"],
        ["Relabel", "R"],
        ["Root", "0"],
        ["Detach", "X"],
        ["Split", "S"],
        ["Merge", "M"],
      ];
      fill(this.footer, [...tools, ["Sentence end", "."], ["Go to head", "H"], ["Next to check", "N"]].map(tool));
    }
  }

  /** @param {number} id @param {ScrollLogicalPosition} [block] */
  select(id, block) {
    this.selected = clamp(id, 1, this.state.units.length);
    this.enter(undefined);
    if (block) this.units.reveal(this.selected, block);
  }

  /** @param {Attaching | Splitting | undefined} mode */
  enter(mode) {
    this.mode = mode;
    this.showSelection();
    this.units.reveal(mode?.name === "attach" ? mode.head : this.selected);
  }

  /** An edit of the selected unit. @param {string} kind @param {{ head?: number, [detail: string]: unknown }} details */
  edit(kind, details = {}, [shown, unit] = this.place) {
    const intent = (/** @type {Discourse} */ now) => {
      if (now === shown) return { kind, unit, ...details };
      const [before, after] = [places(shown.units), places(now.units)];
      const number = (/** @type {number} */ id) => after.indexOf(before[id - 1]) + 1 || gone(`unit ${id}`);
      if (kind === "merge") number(unit + 1);
      return { kind, ...details, unit: number(unit), head: details.head && number(details.head) };
    };
    this.session.act(intent, { keepsPlaces: kind !== "split" && kind !== "merge" });
  }

  draft() {
    const isBegun = this.state.units.some((unit) => unit.arcs.length);
    if (isBegun && !confirm("Replace this document’s arcs with the parser’s? Undo brings them back.")) return;
    this.session.act(() => ({ kind: "draft" }), { doing: "Parsing…" });
  }

  /** Asks for the relation, unless the head is the root. @param {number} head */
  attach(head, isFurther = false) {
    const { units, relations } = this.state;
    this.enter(undefined);
    if (head === this.selected) return;
    // A save that ends while the picker is open may renumber the units.
    const { place } = this;
    const choose = (/** @type {{ name: string, multinuclear?: boolean }} */ { name, multinuclear }) =>
      this.edit("attach", { head, relation: name, is_multinuclear: multinuclear, is_further: isFurther }, place);
    const fitting = relations.filter((relation) => relation.root === (head === 0));
    if (head === 0 && fitting.length < 2) return choose(fitting[0] ?? { name: "ROOT" });
    const pair = { head: units[head - 1]?.text ?? "", dependent: this.unit.text, is_head_first: head < this.selected };
    pickRelation(
      fitting,
      pair,
      this.unit.arcs.find((arc) => arc.is_further === isFurther),
      choose,
    );
  }

  /** @param {Splitting} mode */
  split({ pieces, gap }) {
    if (gap === 0) return;
    this.edit("split", { at: [...pieces.slice(0, gap).join("")].length });
    this.enter(undefined);
  }

  /** The next unit with a fault or a doubt, round the end. */
  nextToCheck() {
    const { units, problems } = this.state;
    const ids = units.map((_, index) => ((this.selected + index) % units.length) + 1);
    const isFaulty = (/** @type {number} */ id) => problems.some((problem) => problem.is_fault && problem.unit === id);
    this.select(ids.find((id) => isFaulty(id) || isDoubtful(units[id - 1])) ?? this.selected);
  }

  /** @returns {Keys} */
  keys() {
    const { mode, selected } = this;
    const [nUnits, arc, cancel] = [this.state.units.length, this.unit.arcs[0], () => this.enter(undefined)];
    if (mode?.name === "split") {
      const move = (/** @type {number} */ gap) => () =>
        this.enter({ ...mode, gap: clamp(gap, 1, mode.pieces.length - 1) });
      const moves = {
        ArrowLeft: move(mode.gap - 1),
        ArrowRight: move(mode.gap + 1),
        Home: move(1),
        End: move(Infinity),
      };
      return { ...moves, Enter: () => this.split(mode), Escape: cancel };
    }
    if (mode?.name === "attach") {
      const aim = (/** @type {number} */ head) => this.enter({ ...mode, head: clamp(head, 0, nUnits), typed: "" });
      const type = (/** @type {string} */ typed) => () =>
        this.enter({ ...mode, head: typed ? Number(typed) : selected, typed });
      return {
        ...movement(mode.head, aim),
        ...Object.fromEntries([..."0123456789"].map((digit) => [digit, type(mode.typed + digit)])),
        Backspace: type(mode.typed.slice(0, -1)),
        Enter: () => mode.head <= nUnits && this.attach(mode.head, mode.isFurther),
        Escape: cancel,
      };
    }
    const begin = (/** @type {boolean} */ isFurther) => () =>
      this.enter({ name: "attach", head: selected > 1 ? selected - 1 : Math.min(2, nUnits), typed: "", isFurther });
    const relabel = () => (arc ? this.attach(arc.head, arc.is_further) : begin(false)());
    const last = this.unit.arcs.at(-1);
    const detach = () => last && this.edit("detach", { head: last.head, is_further: last.is_further });
    return {
      ...this.session.keys,
      ...movement(selected, (id) => this.select(id)),
      a: begin(false),
      A: begin(true),
      r: relabel,
      Enter: relabel,
      0: () => this.attach(0),
      x: detach,
      Delete: detach,
      s: () =>
        pieces(this.unit.text).length > 1 && this.enter({ name: "split", pieces: pieces(this.unit.text), gap: 1 }),
      m: () => selected < nUnits && this.edit("merge"),
      ".": () => this.edit("toggle-sentence-end"),
      y: () => {
        if (isDoubtful(this.unit)) this.edit("confirm");
        this.nextToCheck();
      },
      h: () => arc?.head && this.select(arc.head),
      n: () => this.nextToCheck(),
      p: () => this.draft(),
      d: () => this.done?.click(),
    };
  }

  listenToPointer() {
    const { element } = this.units;
    const isOn = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
      /** @type {Element} */ (target).closest(selector);
    element.onmousedown = (event) => {
      const id = unitAt(event);
      if (!id || event.button !== 0 || isOn(event, ".piece") || (this.mode?.name === "attach" && id !== this.selected))
        return;
      this.select(id);
      if (isOn(event, ".number, .missing"))
        this.enter({ name: "attach", head: id, typed: "", isFurther: event.shiftKey });
    };
    element.onmousemove = (event) => {
      const head = unitAt(event);
      if (this.mode?.name !== "attach" || !head || head === this.mode.head) return;
      this.mode.head = head;
      this.showSelection();
    };
    element.onmouseup = (event) => {
      const [id, label] = [unitAt(event), isOn(event, ".label:not(.missing)")];
      if (this.mode?.name === "attach" && id && id !== this.selected) this.attach(id, this.mode.isFurther);
      else if (!this.mode && label && id === this.selected) {
        const arc = this.unit.arcs[[...(label.parentElement?.children ?? [])].indexOf(label)];
        this.attach(arc.head, arc.is_further);
      }
    };
  }
}

/** @param {number} from @param {(to: number) => void} move @returns {Keys} */
function movement(from, move) {
  const steps = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: 1 - from };
  return Object.fromEntries(Object.entries(steps).map(([key, step]) => [key, () => move(from + step)]));
}
