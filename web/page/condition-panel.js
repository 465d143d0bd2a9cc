// Beside a text: the suggestions, the events with their links, and the checks.

import { button, classes, count, h, percent } from "./dom.js";
import { isSame } from "./marked-text.js";

/** @typedef {import("./conditions.js").Annotator} Annotator */

/** @param {Annotator} annotator */
export function conditionPanel(annotator) {
  const { pending, offer, active } = annotator;
  const { events, conditions, problems } = annotator.session.state;
  const section = (/** @type {string} */ title, /** @type {Child[]} */ cards) =>
    h("section", "", h("h3", "", title), cards);
  const ordered = events.toSorted((a, b) => a.span.start - b.span.start);
  const linked = new Set(events.flatMap((event) => event.links.map((link) => link.condition)));
  const unlinked = conditions.filter((_, index) => !linked.has(index));
  const suggestionCards = pending.map((one) => suggestionCard(annotator, one, one === offer));
  const eventCards = ordered.map((event) => eventCard(annotator, event, isSame(event.span, active)));
  const looseLines = unlinked.map((one) => spanLine(annotator, one, () => annotator.remove(undefined, one.span)));
  const details = h(
    "div",
    "details",
    annotator.suggestions && section(count(pending.length, "suggestion"), suggestionCards),
    section(count(events.length, "event"), eventCards),
    unlinked.length > 0 && section("Not linked", looseLines),
  );
  const badge = problems.length
    ? h("span", "badge bad", count(problems.length, "fault"))
    : h("span", "badge good", "No faults");
  const faults = problems.map(({ message, span }) =>
    h("li", { onclick: () => annotator.text.select(span ?? undefined) }, message),
  );
  return [details, h("section", "checks", h("h3", "", "Checks", badge), h("ul", "", faults))];
}

/** @param {Annotator} annotator @param {{ span: Span, type: string }} marked @param {() => void} [remove] */
function spanLine(annotator, { span, type }, remove) {
  return h(
    "div",
    "line",
    h("span", { className: `type ${type}`, title: type }, annotator.text.slice(span)),
    remove && button("×", remove, { className: "quiet", title: `Remove this ${type}` }),
  );
}

/** @param {Annotator} annotator @param {Conditions["events"][0]} event @param {boolean} isActive */
function eventCard(annotator, { span, links }, isActive) {
  const linked = links.map((link) => annotator.session.state.conditions[link.condition]);
  return h(
    "div",
    { className: classes({ card: true, active: isActive }), onclick: () => annotator.activate(span) },
    spanLine(annotator, { span, type: "event" }, () => annotator.remove(span)),
    linked.map((one) => spanLine(annotator, one, () => annotator.remove(span, one.span))),
  );
}

/** @param {Annotator} annotator @param {Suggestion} suggestion @param {boolean} isOffer */
function suggestionCard(annotator, suggestion, isOffer) {
  const className = classes({ card: true, suggestion: true, active: isOffer });
  return h(
    "div",
    { className, onclick: () => annotator.activate(suggestion.event) },
    spanLine(annotator, { span: suggestion.event, type: "event" }),
    spanLine(annotator, suggestion),
    h(
      "div",
      "line",
      h("small", "", `${percent(suggestion.confidence)} sure`),
      button("Reject", () => annotator.answer(suggestion, false), { key: isOffer ? "N" : "" }),
      button("Accept", () => annotator.answer(suggestion, true), { key: isOffer ? "Y" : "" }),
    ),
  );
}
