// The arcs in the margin of a grid with a row for each unit. The library chooses their lanes; CSS stretches them.

import { classes, h, percent } from "./dom.js";

/** Rows count from 1, and a head of 0 is the root. @param {number} head @param {number} row @param {Partial<Arc>} arc */
export function arcLine(head, row, arc, className = "", line = h("i")) {
  const direction = head === 0 ? "root" : head < row ? "down" : "up";
  line.className = `arc ${direction} ${kindOf(arc)} ${className}`;
  line.style.gridRow = head === 0 ? `${row} / span 1` : `${Math.min(head, row)} / ${Math.max(head, row)}`;
  line.style.setProperty("--lane", String(arc.lane ?? 0));
  return line;
}

/** @param {Partial<Arc>} arc */
export const kindOf = (arc) =>
  classes({ nucleus: arc.is_multinuclear, further: arc.is_further, doubtful: typeof arc.doubt === "number" });

/** @param {Arc[]} arcs */
export const countLanes = (arcs) => arcs.reduce((most, arc) => Math.max(most, arc.lane ?? 0), 3);

/** The relation with its head's number, which tells where a long arc comes from. @param {Arc} arc */
export function arcLabel(arc) {
  const doubt = typeof arc.doubt === "number" ? `, of which the parser is ${percent(arc.doubt)} sure` : "";
  return h(
    "span",
    { className: `label ${arc.head ? kindOf(arc) : `top ${kindOf(arc)}`}`, title: arc.relation + doubt },
    h("span", "", arc.relation),
    arc.head > 0 && h("small", "", String(arc.head)),
  );
}
