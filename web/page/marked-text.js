// A text with spans marked in it. Spans count characters, while strings and selections count UTF-16 units.

import { fill, h } from "./dom.js";

/** @typedef {{ span: Span, className: string, onclick?: () => void }} Mark */

export class MarkedText {
  element = h("div", { className: "prose", tabIndex: 0, autofocus: true });
  /** @type {string[]} */
  #characters = [];

  /** @param {string} text @param {Mark[]} marks which may overlap */
  show(text, marks) {
    this.#characters = [...text];
    const edges = new Set([0, this.#characters.length, ...marks.flatMap(({ span }) => [span.start, span.end])]);
    const cuts = [...edges].sort((a, b) => a - b);
    const waiting = marks.toSorted((a, b) => b.span.start - a.span.start);
    /** @type {Mark[]} */
    let open = [];
    const piece = (/** @type {number} */ end, /** @type {number} */ index) => {
      const start = cuts[index];
      while (waiting.at(-1)?.span.start === start) open.push(...waiting.splice(-1));
      open = open.filter((mark) => mark.span.end > start);
      const action = open.findLast((mark) => mark.onclick)?.onclick;
      const onclick = () => getSelection()?.isCollapsed && action?.();
      return h(
        "span",
        { className: open.map((mark) => mark.className).join(" "), onclick },
        this.slice({ start, end }),
      );
    };
    fill(this.element, cuts.slice(1).map(piece));
  }

  /** @param {Span} span */
  slice({ start, end }) {
    return this.#characters.slice(start, end).join("");
  }

  /** The part of the text that is selected. @returns {Span | undefined} */
  selection() {
    const selection = getSelection();
    if (!selection?.rangeCount) return;
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const nBefore = (/** @type {Node} */ node, /** @type {number} */ offset) => {
      const before = new Range();
      before.selectNodeContents(this.element);
      if (before.comparePoint(node, offset) <= 0) before.setEnd(node, offset);
      return [...before.toString()].length;
    };
    const [start, end] = [nBefore(startContainer, startOffset), nBefore(endContainer, endOffset)];
    return start < end ? { start, end } : undefined;
  }
}
