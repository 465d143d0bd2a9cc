// Annotating conditions: events, the spans that they depend on, and the detector's suggestions.

import { ask, showStatus, warn } from "./api.js";
import { button, classes, count, fill, h, percent, placeholder } from "./dom.js";
import { doneSwitch, noteSaved, splitPath } from "./files.js";
import { MarkedText } from "./marked-text.js";
import { Session } from "./session.js";

/** @param {Route} route @returns {Promise<View>} */
export async function conditions({ path }) {
  if (!path)
    return {
      element: placeholder("Annotate conditions", "Choose a text on the left. Its annotations are saved as brat."),
    };
  return new Annotator(path, new Session("conditions", { path }, await ask("conditions", { path })));
}

/** @param {Span} a @param {Span | undefined} b */
const isSame = (a, b) => a.start === b?.start && a.end === b.end;

class Annotator {
  text = new MarkedText();
  toolbar = h("div", "toolbar");
  footer = h("footer");
  panel = h("aside");
  element = h("div", "workspace", this.toolbar, h("div", "canvas", this.text.element), this.footer, this.panel);
  /** The span of the event that conditions are linked to. @type {Span | undefined} */
  active;
  /** All that were not rejected. @type {Suggestion[] | undefined} */
  suggestions;

  /** @param {string} path @param {Session<"conditions">} session */
  constructor(path, session) {
    this.path = path;
    this.session = session;
    this.done = doneSwitch(path);
    session.onchange = () => {
      this.show();
      noteSaved(path);
    };
    this.show();
  }

  /** An accepted suggestion comes back if it is undone. */
  get pending() {
    const { events, conditions } = this.session.state;
    const isLinked = (/** @type {Suggestion} */ { event, span }) =>
      events.some(
        (one) => isSame(one.span, event) && one.links.some((link) => isSame(conditions[link.condition].span, span)),
      );
    return (this.suggestions ?? []).filter((suggestion) => !isLinked(suggestion));
  }

  /** The suggestion that Y and N answer. */
  get offer() {
    return this.pending.find((suggestion) => isSame(suggestion.event, this.active));
  }

  show() {
    const { session, active, offer, pending } = this;
    const { text, events, conditions, problems, path } = session.state;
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
    fill(
      this.toolbar,
      h("h1", { title: this.path }, splitPath(this.path)[1]),
      h("span", { className: "badge", title: path }, "brat"),
      h("span", "spacer"),
      button("Suggest", () => this.suggest(), { key: "S", className: events.length ? "" : "primary" }),
      session.buttons(),
      this.done,
    );
    const link = (/** @type {ConditionType} */ type) =>
      button(type, () => this.link(type), {
        key: type[0].toUpperCase(),
        className: `quiet type ${type}`,
        disabled: !active,
      });
    fill(
      this.footer,
      h("span", "", "Select text and mark it as an"),
      button("event", () => this.addEvent(), { key: "E", className: "quiet type event" }),
      h("span", "", "or link it to", active ? h("strong", "", this.text.slice(active)) : " an event", "as its"),
      [link("condition"), link("time"), link("place")],
    );
    const ordered = [...events.keys()].sort((a, b) => events[a].span.start - events[b].span.start);
    const unlinked = conditions.filter((_, index) =>
      events.every((event) => event.links.every((one) => one.condition !== index)),
    );
    fill(
      this.panel,
      h(
        "div",
        "details",
        this.suggestions &&
          h(
            "section",
            "",
            h("h3", "", count(pending.length, "suggestion")),
            pending.map((one) => this.suggestionCard(one, one === offer)),
          ),
        h(
          "section",
          "",
          h("h3", "", count(events.length, "event")),
          ordered.map((index) => this.eventCard(index)),
        ),
        unlinked.length > 0 &&
          h(
            "section",
            "",
            h("h3", "", "Not linked"),
            unlinked.map((one) => this.spanLine(one, { kind: "remove", id: one.id })),
          ),
      ),
      h(
        "section",
        "checks",
        h(
          "h3",
          "",
          "Checks",
          problems.length
            ? h("span", "badge bad", count(problems.length, "fault"))
            : h("span", "badge good", "No faults"),
        ),
        h(
          "ul",
          "",
          problems.map((problem) => h("li", "", problem)),
        ),
      ),
    );
    this.panel.querySelector(".card.active")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {{ span: Span, type: string }} marked @param {import("./session.js").Action} [removal] */
  spanLine({ span, type }, removal) {
    const remove =
      removal && button("×", () => this.session.act(removal), { className: "quiet", title: `Remove this ${type}` });
    return h("div", "line", h("span", { className: `type ${type}`, title: type }, this.text.slice(span)), remove);
  }

  /** @param {number} index */
  eventCard(index) {
    const { events, conditions } = this.session.state;
    const { id, span, links } = events[index];
    return h(
      "div",
      { className: classes({ card: true, active: isSame(span, this.active) }), onclick: () => this.activate(span) },
      this.spanLine({ span, type: "event" }, { kind: "remove", id }),
      links.map((one, link) => this.spanLine(conditions[one.condition], { kind: "unlink", event: index, link })),
    );
  }

  /** @param {Suggestion} suggestion @param {boolean} isOffer */
  suggestionCard(suggestion, isOffer) {
    return h(
      "div",
      {
        className: classes({ card: true, suggestion: true, active: isOffer }),
        onclick: () => this.activate(suggestion.event),
      },
      this.spanLine({ span: suggestion.event, type: "event" }),
      this.spanLine(suggestion),
      h(
        "div",
        "line",
        h("small", "", `${percent(suggestion.confidence)} sure`),
        button("Reject", () => this.answer(suggestion, false), { key: isOffer ? "N" : "" }),
        button("Accept", () => this.answer(suggestion, true), { key: isOffer ? "Y" : "" }),
      ),
    );
  }

  /** @param {Span | undefined} span */
  activate(span) {
    this.active = span ?? this.active;
    this.show();
    this.text.element.querySelector(".active")?.scrollIntoView({ block: "nearest" });
  }

  /** The selection, without the white space at its ends. */
  selection() {
    const span = this.text.selection();
    if (!span) return showStatus("Select some text first");
    const text = this.text.slice(span);
    return {
      start: span.start + text.length - text.trimStart().length,
      end: span.end - text.length + text.trimEnd().length,
    };
  }

  addEvent() {
    const span = this.selection();
    if (!span) return;
    this.session.act({ kind: "add-event", span });
    this.active = span;
  }

  /** @param {ConditionType} type */
  link(type) {
    const span = this.selection();
    if (!this.active) showStatus("Mark or choose an event first");
    else if (span) this.session.act({ kind: "link", event: this.active, span, type });
  }

  async suggest() {
    showStatus("Looking for conditions…", "busy");
    try {
      this.suggestions = await ask("suggest", { path: this.path });
      this.activate(this.pending[0]?.event);
    } catch (error) {
      warn("No suggestions:", error);
    }
    showStatus("");
  }

  /** @param {Suggestion | undefined} suggestion @param {boolean} isAccepted */
  answer(suggestion, isAccepted) {
    if (!suggestion) return;
    const next = this.pending[this.pending.indexOf(suggestion) + 1];
    if (isAccepted) this.session.act({ kind: "link", ...suggestion });
    else this.suggestions = this.suggestions?.filter((other) => other !== suggestion);
    this.activate(next?.event);
  }

  /** @param {number} distance */
  step(distance) {
    const spans = [...this.session.state.events.map((event) => event.span), ...this.pending.map((one) => one.event)];
    const ahead = spans.filter((span) => (span.start - (this.active?.start ?? -1)) * distance > 0);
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
      d: () => this.done.click(),
    };
  }
}
