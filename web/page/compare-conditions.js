// The rows of two annotations of conditions: one for each event, and one for each of its links.

import { pairRow, remark } from "./compare-row.js";
import { fill, h } from "./dom.js";

/** Characters of text that are shown on each side of an event. */
const CONTEXT = 60;

/** @param {ConditionRow} row @returns {Standing} */
const standing = ({ marks, outcome }) => ({
  isMarked: marks.some((mark) => mark !== outcome),
  isSettled: outcome !== null,
});

/** @param {ConditionRow["marks"][0]} mark */
const label = (mark) => (mark === "absent" ? h("span", "label missing", "not marked") : h("span", "label", mark));

/** @type {Rows<ConditionComparison>} */
export const conditionRows = {
  command: "compare-conditions",
  view: "conditions",
  standings: (state) => state.rows.map(standing),
  isOutdated: (state) => state.is_outdated,
  name: (state, _, rows) => ({ items: rows.map((row) => state.rows[row]) }),
  figures: (state) => [
    ["Link F1", state.link_f1.toFixed(1)],
    ["Events that agree", state.agreement.toFixed(1)],
  ],
  faults: () => [],
  draw(grid, { rows, text }, take) {
    const characters = [...text];
    const slice = (/** @type {number[]} */ [start, end]) => characters.slice(Math.max(0, start), end).join("");
    const row = (/** @type {ConditionRow} */ one, /** @type {number} */ index) => {
      const { event, condition, marks, outcome } = one;
      const marked = h("mark", "", slice(event));
      const middle = condition
        ? [h("span", "link", slice(condition), " → ", marked)]
        : [slice([event[0] - CONTEXT, event[0]]), marked, slice([event[1], event[1] + CONTEXT])];
      const own = outcome !== null && !marks.includes(outcome) && remark("Your own: ", label(outcome));
      const sides = marks.map((mark) => ({ labels: [label(mark)], isTaken: mark === outcome }));
      return pairRow(standing(one), sides, [...middle, own], (side) => take(side, index));
    };
    fill(grid, rows.map(row)).style.setProperty("--lanes", "0");
  },
};
