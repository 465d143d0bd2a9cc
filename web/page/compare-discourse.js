// The rows of two discourse annotations.

import { arcLabel, arcLine, countLanes } from "./arcs.js";
import { pairRow, remark } from "./compare-row.js";
import { fill, h } from "./dom.js";

const THIRD = 2;

/** @param {ComparedRow} row */
const isOwn = (row) => row.is_settled && !row.is_taken.includes(true);

/** @param {ComparedRow} row @returns {Standing} */
const standing = (row) => ({
  isMarked: row.differences.length > 0 || !row.is_settled || isOwn(row) || row.is_outdated,
  isSettled: row.is_settled,
});

/** @type {Rows<Comparison>} */
export const discourseRows = {
  command: "compare",
  view: "discourse",
  standings: (state) => state.rows.map(standing),
  isOutdated: (state) => state.rows.some((row) => row.is_outdated),
  name: (state, side, rows) => ({ units: rows.flatMap((row) => state.rows[row].units[side].map((unit) => unit.id)) }),
  figures: ({ scores, segmentation }) => [
    ["UAS", scores?.uas.toFixed(1)],
    ["LAS", scores?.las.toFixed(1)],
    ["Kappa", scores?.kappa?.toFixed(2)],
    ["Segmentation", segmentation.toFixed(1)],
  ],
  // An open row has no arcs yet, which is no fault of a choice.
  faults: ({ rows, problems }) =>
    problems
      .filter((problem) => problem.is_fault)
      .map(({ unit, message }) => ({
        row: rows.findIndex((row) => row.units[THIRD].some(({ id }) => id === unit)),
        message: `Unit ${unit} of the result: ${message}`,
      }))
      .filter(({ row }) => (rows[row] ? rows[row].is_settled : rows.every((one) => one.is_settled))),
  draw(grid, { rows }, take) {
    const row = (/** @type {ComparedRow} */ one, /** @type {number} */ index) => {
      const sides = [0, 1].map((side) => ({ labels: labels(one.units[side]), isTaken: one.is_taken[side] }));
      const element = pairRow(standing(one), sides, middle(one), (side) => take(side, index));
      element.style.gridRow = String(index + 1);
      return element;
    };
    fill(grid, rows.map(row), sideLines(rows, 0), sideLines(rows, 1));
    const arcs = rows.flatMap((one) => one.units.slice(0, THIRD).flat()).flatMap((unit) => unit.arcs);
    grid.style.setProperty("--lanes", String(countLanes(arcs)));
  },
};

/** @param {ComparedUnit[]} units */
const labels = (units) =>
  units.flatMap(({ arcs }) => [
    arcs.every((arc) => arc.is_further) && h("span", "label missing", "no head"),
    ...arcs.map(arcLabel),
  ]);

/** @param {ComparedUnit[]} units */
const text = (units) =>
  units.flatMap((unit) => [
    h("b", "", String(unit.id)),
    `${unit.text} `,
    unit.ends_sentence && h("small", "", "sentence end "),
    unit.ends_paragraph && h("small", "", "paragraph end "),
  ]);

/** Both sides' text is shown where it differs, and the result's where it is neither side's. @param {ComparedRow} row */
function middle(row) {
  const { differences, units } = row;
  const onlyArcsDiffer = differences.every((kind) => kind === "head or relation" || kind === "secondary edges");
  const ids = [...new Set([units[0][0]?.id, units[1][0]?.id])].join(" / ");
  const shared = [h("b", "", ids), units[0].map((unit) => unit.text).join(" ")];
  const isReworded = units[THIRD].length !== units[0].length || units[THIRD][0]?.text !== units[0][0]?.text;
  const result = [...labels(units[THIRD]), isReworded && h("span", "", text(units[THIRD]))];
  const unusual = differences.filter((kind) => kind !== "head or relation");
  return [
    ...(onlyArcsDiffer ? shared : [0, 1].map((side) => h("p", `side-${side}`, text(units[side])))),
    unusual.length > 0 && remark(`They differ in: ${unusual.join(", ")}`),
    row.is_outdated && remark("Until it is updated, the file has ", ...result),
    !row.is_outdated && isOwn(row) && remark("Your own: ", ...result),
  ];
}

/** @param {ComparedRow[]} rows @param {number} side */
function sideLines(rows, side) {
  const placed = rows.flatMap((row, index) =>
    row.units[side].map((unit) => ({ unit, row: index + 1, differs: row.differences.length > 0 })),
  );
  return placed.flatMap(({ unit, row, differs }) =>
    unit.arcs.flatMap((arc) => {
      const head = placed[arc.head - 1]?.row ?? 0;
      return head === row ? [] : [arcLine(head, row, arc, `side-${side} ${differs ? "differs" : ""}`)];
    }),
  );
}
