// One row of a comparison: an annotator on each side of the text.

import { button, classes, fill, h } from "./dom.js";

/**
 * @param {Standing} standing
 * @param {{ labels: Child[], isTaken: boolean }[]} sides
 * @param {Child[]} middle
 * @param {(side: number) => void} take
 */
export function pairRow({ isMarked, isSettled }, sides, middle, take) {
  const choice = (/** @type {number} */ side) => {
    const { labels, isTaken } = sides[side];
    if (!isMarked) return h("span", `labels side-${side}`, labels);
    const element = button("", () => take(side), { className: `labels side-${side}`, title: `Take ${"AB"[side]}` });
    element.ariaPressed = String(isTaken);
    return fill(element, labels);
  };
  const className = classes({ pair: true, differs: isMarked, settled: isSettled });
  return h("div", className, choice(0), h("span", "text", middle), choice(1));
}

/** A line under a row's text. @param {string} text @param {Child[]} content */
export const remark = (text, ...content) => h("span", "remark", text, content);
