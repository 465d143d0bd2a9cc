// Annotating conditions: events, the spans that they depend on, and the detector's suggestions.

import { ask } from "./api.js";
import { conditionPanel } from "./condition-panel.js";
import { button, classes, fill, h } from "./dom.js";
import { nothingOpen } from "./files.js";
import { doneSwitch, noteSaved, splitPath } from "./folder.js";
import { isSame, MarkedText } from "./marked-text.js";
import { gone, Session } from "./session.js";
import { during, say, warn } from "./status.js";

/** @param {Route} route @returns {Promise<View>} */
export async function conditions({ path }) {
  if (!path)
    return {
      element: nothingOpen("Annotate conditions", "Choose a text on the left. Its annotations are saved as brat."),
    };
  return new Annotator(path, await Session.open("conditions", { path }));
}

export class Annotator {
  text = new MarkedText();
  toolbar = h("div", "toolbar");
  footer = h("footer");
  panel = h("aside");
  element = h("div", "workspace", this.toolbar, h("div", "canvas", this.text.element), this.footer, this.panel);
  /** The event last chosen, which may since have gone. @type {Span | undefined} */
  #chosen;
  /** @type {Answers["suggest"] | undefined} */
  #suggested;

  /** @param {string} path @param {Session<"conditions">} session */
  constructor(path, session) {
    this.path = path;
    this.session = session;
    session.onchange = (action, isTravel) => {
      this.show();
      if (isTravel) this.activate(/** @type {Span | undefined} */ (action?.place));
      if (session.state.exists) noteSaved(path);
    };
    this.show();
  }

  /** Offsets hold only for the text that they were found in. */
  get suggestions() {
    return this.#suggested?.source === this.session.state.version.source ? this.#suggested.suggestions : undefined;
  }

  /** Those that were neither accepted nor rejected. */
  get pending() {
    const { events, conditions, rejected } = this.session.state;
    const isLinked = (/** @type {Suggestion} */ { event, span }) =>
      events.some(
        (one) => isSame(one.span, event) && one.links.some((link) => isSame(conditions[link.condition].span, span)),
      );
    return (this.suggestions ?? []).filter((one) => !isLinked(one) && !rejected.includes(one.key));
  }

  /** The spans of the events that are marked or suggested. */
  get eventSpans() {
    return [...this.session.state.events.map((event) => event.span), ...this.pending.map((one) => one.event)];
  }

  /** The event that conditions are linked to. */
  get active() {
    return this.eventSpans.find((span) => isSame(span, this.#chosen));
  }

  /** The suggestion that Y and N answer. */
  get offer() {
    return this.pending.find((suggestion) => isSame(suggestion.event, this.active));
  }

  show() {
    const { session, active, offer, pending } = this;
    const { text, events, conditions, path } = session.state;
    const linked = new Set(
      events.flatMap((event) => (isSame(event.span, active) ? event.links : [])).map((link) => link.condition),
    );
    const eventMark = (/** @type {Span} */ span, /** @type {boolean} */ isSuggested) => ({
      span,
      className: classes({ event: true, suggested: isSuggested, active: isSame(span, active) }),
      onclick: () => this.activate(span),
    });
    const isNew = (/** @type {Suggestion} */ { event }) => !events.some((known) => isSame(known.span, event));
    this.text.show(text, [
      ...conditions.map(({ span, type }, index) => ({
        span,
        className: classes({ [type]: true, linked: linked.has(index) }),
      })),
      ...pending.map((one) => ({ span: one.span, className: classes({ proposed: true, offered: one === offer }) })),
      ...events.map(({ span }) => eventMark(span, false)),
      ...pending.filter(isNew).map(({ event }) => eventMark(event, true)),
    ]);
    this.done = doneSwitch(session, this.path);
    fill(
      this.toolbar,
      h("h1", { title: this.path }, splitPath(this.path)[1]),
      h("span", { className: "badge", title: path }, "brat"),
      h("span", "spacer"),
      button("Suggest", () => this.suggest(), { key: "S", className: events.length ? "" : "primary" }),
      session.buttons(),
      this.done,
    );
    const isMarked = events.some((event) => isSame(event.span, active));
    const link = (/** @type {ConditionType} */ type) =>
      button(type, () => this.link(type), {
        key: type[0].toUpperCase(),
        className: `quiet type ${type}`,
        disabled: !isMarked,
      });
    fill(
      this.footer,
      h("span", "", "Select text and mark it as an "),
      button("event", () => this.addEvent(), { key: "E", className: "quiet type event" }),
      h(
        "span",
        "",
        " or link it to ",
        active && isMarked ? h("strong", "", this.text.slice(active)) : "an event",
        " as its ",
      ),
      [link("condition"), link("time"), link("place")],
    );
    fill(this.panel, conditionPanel(this));
    this.panel.querySelector(".card.active")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Span | undefined} span */
  activate(span) {
    this.#chosen = span ?? this.#chosen;
    this.show();
    if (!span) return;
    this.text.cursor = span;
    this.text.reveal(span);
  }

  /** Takes the selection, without the white space at its ends. */
  takeSelection() {
    const span = this.text.selection();
    const text = span ? this.text.slice(span) : "";
    if (!span || !text.trim()) return say("Select some text first");
    getSelection()?.removeAllRanges();
    this.text.cursor = span;
    return {
      start: span.start + text.length - text.trimStart().length,
      end: span.end - text.length + text.trimEnd().length,
    };
  }

  addEvent() {
    const span = this.takeSelection();
    if (!span) return;
    this.session.act(() => ({ kind: "add-event", span, place: span }));
    this.#chosen = span;
  }

  /** @param {ConditionType} type */
  link(type) {
    const event = this.session.state.events.find((one) => isSame(one.span, this.active))?.span;
    if (!event) return say("Mark or choose an event first");
    const span = this.takeSelection();
    const intent = (/** @type {Conditions} */ { events }) =>
      events.some((one) => isSame(one.span, event))
        ? { kind: "link", event, span, type, place: event }
        : gone("its event");
    if (span) this.session.act(intent, { keepsPlaces: true });
  }

  /** Removes an event, a link of an event, or a span with no link. @param {Span | undefined} event @param {Span} [span] */
  remove(event, span) {
    const intent = (/** @type {Conditions} */ { events, conditions }) => {
      const [index, place] = [events.findIndex((one) => isSame(one.span, event)), event ?? span];
      const { id } = (event ? events[index] : conditions.find((one) => isSame(one.span, span))) ?? gone("that span");
      if (!event || !span) return { kind: "remove", id, place };
      const link = events[index].links.findIndex((one) => isSame(conditions[one.condition].span, span));
      return { kind: "unlink", event: index, link: link < 0 ? gone("that link") : link, place };
    };
    this.session.act(intent);
  }

  suggest() {
    during("Looking for conditions…", async () => {
      try {
        this.#suggested = await ask("suggest", { path: this.path });
        if (!this.suggestions) this.session.reload();
        this.activate(this.pending[0]?.event);
      } catch (error) {
        warn("No suggestions:", error);
      }
    });
  }

  /** @param {Suggestion | undefined} suggestion @param {boolean} isAccepted */
  answer(suggestion, isAccepted) {
    if (!suggestion) return;
    const next = this.pending[this.pending.indexOf(suggestion) + 1];
    this.session.act(() => ({ kind: isAccepted ? "link" : "reject", ...suggestion, place: suggestion.event }));
    this.activate(next?.event);
  }

  /** @param {number} distance */
  step(distance) {
    const ahead = this.eventSpans.filter((span) => (span.start - (this.#chosen?.start ?? -1)) * distance > 0);
    this.activate(ahead.sort((a, b) => (a.start - b.start) * distance)[0]);
  }

  /** @returns {Keys} */
  keys() {
    return {
      ...this.session.keys,
      e: () => this.addEvent(),
      c: () => this.link("condition"),
      t: () => this.link("time"),
      p: () => this.link("place"),
      s: () => this.suggest(),
      y: () => this.answer(this.offer, true),
      n: () => this.answer(this.offer, false),
      j: () => this.step(1),
      k: () => this.step(-1),
      x: () => this.session.state.events.some((one) => isSame(one.span, this.active)) && this.remove(this.active),
      d: () => this.done?.click(),
      ArrowRight: () => this.text.move(1),
      ArrowLeft: () => this.text.move(-1),
      ArrowDown: () => this.text.move(1, true),
      ArrowUp: () => this.text.move(-1, true),
      "Shift+ArrowRight": () => this.text.extend(1),
      "Shift+ArrowLeft": () => this.text.extend(-1),
    };
  }
}
