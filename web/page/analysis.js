// What the Parse tab shows of one sentence.

import { h } from "./dom.js";
import { picture } from "./picture.js";

/** @param {Analysis} analysis */
export function analysis({ is_whole, brackets, derivation, dependencies, unbounded }) {
  const arcs = unbounded.map(({ head, label, dependent, construction }) =>
    h("span", "badge unbounded", `${dependent} is argument ${label} of ${head} · ${construction}`),
  );
  return h(
    "article",
    "",
    h(
      "div",
      "line found",
      !is_whole && h("span", "badge bad", "No whole derivation"),
      arcs.length ? arcs : h("span", "badge", "No unbounded arcs"),
    ),
    picture({ svg: dependencies }, "Dependencies"),
    picture(derivation, "Derivation"),
    h("details", "", h("summary", "", "In brackets"), h("pre", "", brackets)),
  );
}
