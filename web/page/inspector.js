// Beside a discourse document: the selected unit's arcs and relation, and the checks.

import { arcLabel } from "./arcs.js";
import { button, count, h, percent } from "./dom.js";
import { guide } from "./relations.js";

/** @param {Unit} unit */
export const isDoubtful = (unit) => unit.arcs.some((arc) => typeof arc.doubt === "number");

/** @param {Discourse} state @param {number} id @param {(kind: string, details?: { head: number, is_further?: boolean }) => void} edit */
export function unitDetails({ units, relations }, id, edit) {
  const { arcs } = units[id - 1];
  const describe = (/** @type {Arc} */ arc) => [
    h(
      "div",
      "line",
      arcLabel(arc),
      button("Delete", () => edit("detach", { head: arc.head, is_further: arc.is_further }), { className: "quiet" }),
    ),
    arc.head > 0 && h("p", "head-text", h("b", "", String(arc.head)), " ", units[arc.head - 1].text),
    typeof arc.doubt === "number" &&
      h(
        "div",
        "line doubt",
        `The parser is ${percent(arc.doubt)} sure.`,
        button("Confirm", () => edit("confirm"), { key: "Y" }),
      ),
  ];
  const relation = relations.find((one) => one.name.toLowerCase() === arcs[0]?.relation.toLowerCase());
  const advice = h("p", "muted", "It has no head yet. Press A, or drag its number to the unit that it depends on.");
  return [
    h("section", "", h("h3", "", `Unit ${id}`), arcs.length ? arcs.flatMap(describe) : advice),
    relation && guide(relation),
  ];
}

/** @param {Discourse} state @param {(id: number) => void} select */
export function checks({ problems, units }, select) {
  const MAX_SHOWN = 50;
  const [nFaults, nDoubts] = [problems.filter((problem) => problem.is_fault).length, units.filter(isDoubtful).length];
  const item = (/** @type {Discourse["problems"][0]} */ { unit, is_fault, message }) =>
    h("li", { className: is_fault ? "fault" : "", onclick: () => select(unit) }, h("b", "", String(unit)), message);
  // A long document starts with every unit unattached, which must not hide the other faults.
  const isLoose = (/** @type {{ unit: number }} */ { unit }) => Number(units[unit - 1]?.arcs.length === 0);
  const ordered = problems.toSorted((a, b) => Number(b.is_fault) - Number(a.is_fault) || isLoose(a) - isLoose(b));
  return [
    h(
      "h3",
      "",
      "Checks",
      h("span", nFaults ? "badge bad" : "badge good", nFaults ? count(nFaults, "fault") : "No faults"),
      nDoubts > 0 && h("span", "badge unsure", count(nDoubts, "doubt")),
    ),
    h("ul", "", ordered.slice(0, MAX_SHOWN).map(item)),
  ];
}
