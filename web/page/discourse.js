// Annotating discourse: what the keys and the pointer do to a document.

import { ask } from "./api.js";
import { button, clamp, fill, h, hints, menu, placeholder } from "./dom.js";
import { documentMenu, doneSwitch, listing, noteSaved, splitPath } from "./files.js";
import { checks, isDoubtful, unitDetails } from "./inspector.js";
import { loadExamples, pickRelation } from "./relations.js";
import { address, currentRoute } from "./route.js";
import { Session } from "./session.js";
import { pieces, Units, unitAt } from "./units.js";

/** @typedef {{ name: "attach", head: number, typed: string, isFurther: boolean }} Attaching */
/** @typedef {{ name: "split", pieces: string[], gap: number }} Splitting */

/** @param {Route} route @returns {Promise<View>} */
export async function discourse({ path, document = "0", unit = "1" }) {
  if (!path)
    return { element: placeholder("Annotate discourse", "Choose a text or a discourse file on the left, or press ].") };
  const target = { path, document: Number(document) };
  const state = await ask("discourse", target);
  return new Editor(new Session("discourse", { ...target, scheme: state.scheme }, state), Number(unit) || 1);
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
    /** It is past the end while a split of the last unit is being saved. */
    this.selected = clamp(selected, 1, session.state.units.length);
    this.done = doneSwitch(session.state.path);
    session.onchange = (state) => {
      this.selected = Math.min(this.selected, state.units.length);
      this.mode = undefined;
      this.follow(state);
      this.show();
      this.units.reveal(this.selected);
    };
    this.listenToPointer();
    this.show();
    loadExamples().then(() => this.showSelection());
  }

  get state() {
    return this.session.state;
  }

  get unit() {
    return this.state.units[this.selected - 1] ?? { text: "", arcs: [] };
  }

  /** Raw text and copies are saved under a new name. @param {Discourse} state */
  follow({ path, version, document }) {
    if (!version || path === this.session.target.path) return;
    if (currentRoute().path === this.session.target.path)
      history.replaceState(null, "", address({ view: "discourse", path }));
    Object.assign(this.session.target, { path, document });
    this.done = doneSwitch(path);
    noteSaved(path);
  }

  show() {
    const { state, session } = this;
    const schemes = listing.schemes.map((name) => /** @type {[string, string]} */ ([name, name]));
    const chooseScheme = (/** @type {string} */ scheme) => {
      session.target.scheme = scheme;
      session.reload();
      this.units.element.focus({ preventScroll: true });
    };
    this.done.disabled = !state.version;
    fill(
      this.toolbar,
      h("h1", { title: state.path }, splitPath(state.path)[1]),
      h("span", "badge", state.version ? state.format : "made at the first change"),
      documentMenu(state.documents),
      h("span", "spacer"),
      menu("Scheme", [["", "its own relations"], ...schemes], state.scheme, chooseScheme),
      button("Parser’s draft", () => this.draft(), { key: "P", className: state.version ? "" : "primary" }),
      session.buttons(),
      this.done,
    );
    this.units.show(state);
    fill(
      this.checks,
      checks(state, (id) => this.select(id)),
    );
    this.showSelection();
  }

  showSelection() {
    const { mode, state, units } = this;
    const id = Math.min(this.selected, state.units.length);
    units.select(id, mode?.name === "attach" ? mode.head : (state.units[id - 1].arcs[0]?.head ?? 0));
    units.element.classList.toggle("attaching", mode?.name === "attach");
    fill(
      this.details,
      unitDetails(state, id, (action) => this.session.act(action)),
    );
    if (mode?.name === "attach") {
      units.preview(id, mode.head);
      const keys = hints([
        ["↑ ↓", "move"],
        ["1–9", "type its number"],
        ["Enter", "choose"],
        ["Esc", "cancel"],
      ]);
      fill(this.footer, h("strong", "", `Head of unit ${id}: ${mode.head === id ? "…" : mode.head || "root"}`), keys);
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

  /** @param {number} id */
  select(id) {
    this.selected = clamp(id, 1, this.state.units.length);
    this.enter(undefined);
  }

  /** @param {Attaching | Splitting | undefined} mode */
  enter(mode) {
    this.mode = mode;
    this.showSelection();
    this.units.reveal(mode?.name === "attach" ? mode.head : this.selected);
  }

  /** @param {string} kind @param {object} details */
  edit(kind, details = {}) {
    this.session.act({ kind, unit: this.selected, ...details });
  }

  draft() {
    const isBegun = this.state.units.some((unit) => unit.arcs.length);
    if (isBegun && !confirm("Replace this document’s arcs with the parser’s? Undo brings them back.")) return;
    this.session.act({ kind: "draft" }, "Parsing…");
  }

  /** Asks for the relation, unless the head is the root. @param {number} head */
  attach(head, isFurther = false) {
    const { units, relations } = this.state;
    this.enter(undefined);
    if (head === this.selected) return;
    const choose = (/** @type {{ name: string, multinuclear?: boolean }} */ { name, multinuclear }) =>
      this.edit("attach", { head, relation: name, is_multinuclear: multinuclear, is_further: isFurther });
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
    this.selected++;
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
      const aim = (/** @type {number} */ head, typed = "") =>
        this.enter({ ...mode, head: clamp(head, 0, nUnits), typed });
      const type = (/** @type {string} */ typed) => () => aim(Number(typed), typed);
      return {
        ...movement(mode.head, aim),
        ...Object.fromEntries([..."0123456789"].map((digit) => [digit, type(mode.typed + digit)])),
        Backspace: type(mode.typed.slice(0, -1)),
        Enter: () => this.attach(mode.head, mode.isFurther),
        Escape: cancel,
      };
    }
    const begin = (/** @type {boolean} */ isFurther) => () =>
      this.enter({ name: "attach", head: selected > 1 ? selected - 1 : Math.min(2, nUnits), typed: "", isFurther });
    const relabel = () => (arc ? this.attach(arc.head, arc.is_further) : begin(false)());
    const detach = () => arc && this.edit("detach", { head: this.unit.arcs.at(-1)?.head });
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
      d: () => this.done.click(),
    };
  }

  listenToPointer() {
    const { element } = this.units;
    const isOn = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
      /** @type {Element} */ (target).closest(selector);
    element.onpointerdown = (event) => {
      const id = unitAt(event);
      if (!id || event.button !== 0 || isOn(event, ".piece") || (this.mode?.name === "attach" && id !== this.selected))
        return;
      this.select(id);
      if (isOn(event, ".number, .missing"))
        this.enter({ name: "attach", head: id, typed: "", isFurther: event.shiftKey });
    };
    element.onpointermove = (event) => {
      const head = unitAt(event);
      if (this.mode?.name !== "attach" || !head || head === this.mode.head) return;
      this.mode.head = head;
      this.showSelection();
    };
    element.onpointerup = (event) => {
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
