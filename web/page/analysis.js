// What the Parse tab shows of one sentence.

import { h } from "./dom.js";
import { picture } from "./picture.js";

/** @param {DescribedGap} described */
function gapBadge({ gap, clause, remarks }) {
  const role = gap.function === "preposition-object" ? "object" : gap.function;
  const parts = [
    `${gap.filler_word} is the ${role} of ${gap.host_word}`,
    gap.construction === "question" ? `${clause} question` : gap.construction,
    `distance ${gap.distance}, depth ${gap.depth}`,
    ...remarks,
    `${Math.round(100 * gap.confidence)}% sure`,
  ];
  return h("span", "badge unbounded", parts.join(" · "));
}

/** @param {Analysis} analysis */
export function analysis({ is_whole, confidence, brackets, derivation, dependencies, gaps, penn, ud }) {
  return h(
    "article",
    "",
    h(
      "div",
      "line found",
      is_whole
        ? h("span", "badge", `${Math.round(100 * confidence)}% likely to be wholly right`)
        : h("span", "badge bad", "No whole derivation"),
      gaps.length ? gaps.map(gapBadge) : h("span", "badge", "No gaps"),
    ),
    picture({ svg: dependencies }, "Dependencies"),
    picture(derivation, "Derivation"),
    h("details", "", h("summary", "", "In brackets"), h("pre", "", brackets)),
    penn && picture(penn.drawing, "Penn tree"),
    penn && h("details", "", h("summary", "", "The Penn tree in brackets"), h("pre", "", penn.brackets)),
    ud && picture({ svg: ud.svg }, "Universal Dependencies"),
    ud && h("details", "", h("summary", "", "In CoNLL-U"), h("pre", "", ud.conllu)),
  );
}
