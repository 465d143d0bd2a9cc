// A text with spans marked in it. Spans count characters, while strings and selections count UTF-16 units.

import { fill, h } from "./dom.js";
import { pieces } from "./units.js";

/** @typedef {{ span: Span, className: string, onclick?: () => void }} Mark */

/** @param {Span} a @param {Span | undefined} b */
export const isSame = (a, b) => a.start === b?.start && a.end === b.end;

export class MarkedText {
  element = h("div", { className: "prose", tabIndex: 0, autofocus: true });
  /** @type {string[]} */
  #characters = [];
  /** Where the keys go on from when nothing is selected. */
  cursor = { start: 0, end: 0 };

  /** @param {string} text @param {Mark[]} marks which may overlap */
  show(text, marks) {
    const selected = text === this.#characters.join("") ? this.selection() : undefined;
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
    if (selected) this.#setSelection(selected);
  }

  /** Selects the next word, or the first of the next line. @param {1 | -1} direction */
  move(direction, isByLine = false) {
    const from = this.selection() ?? this.cursor;
    const startsLine = (/** @type {Span} */ { start }) => {
      const lineStart = this.#characters.lastIndexOf("\n", start) + 1;
      return !this.slice({ start: lineStart, end: start }).trim();
    };
    const isAhead = (/** @type {Span} */ word) => (direction > 0 ? word.start >= from.end : word.end <= from.start);
    const fits = (/** @type {Span} */ word) => isAhead(word) && (!isByLine || startsLine(word));
    this.select(direction > 0 ? this.#words().find(fits) : this.#words().findLast(fits));
  }

  /** Moves the end of the selection by a word. @param {1 | -1} direction */
  extend(direction) {
    const { start, end } = this.selection() ?? this.cursor;
    const ends = this.#words().map((word) => word.end);
    const next = direction > 0 ? ends.find((own) => own > end) : ends.findLast((own) => start < own && own < end);
    if (next) this.select({ start, end: next });
  }

  #words() {
    let end = 0;
    return pieces(this.#characters.join("")).flatMap((piece) => {
      const start = end;
      end += [...piece].length;
      return piece.trim() ? [{ start, end: start + [...piece.trimEnd()].length }] : [];
    });
  }

  /** @param {Span | undefined} span */
  select(span) {
    if (!span) return;
    this.cursor = span;
    this.#setSelection(span);
    this.reveal(span);
  }

  /** @param {Span} span */
  reveal(span) {
    const frame = /** @type {Element} */ (this.element.parentElement);
    const [{ top, bottom }, outer] = [this.#range(span).getBoundingClientRect(), frame.getBoundingClientRect()];
    if (top < outer.top || bottom > outer.bottom) frame.scrollTop += top - outer.top - outer.height / 2;
  }

  /** @param {Span} span */
  #setSelection(span) {
    getSelection()?.removeAllRanges();
    getSelection()?.addRange(this.#range(span));
  }

  /** @param {Span} span */
  #range({ start, end }) {
    const place = (/** @type {number} */ nCharacters) => {
      let [piece, offset] = [this.element.firstChild, this.slice({ start: 0, end: nCharacters }).length];
      for (; piece?.nextSibling && offset > (piece.textContent ?? "").length; piece = piece.nextSibling)
        offset -= (piece.textContent ?? "").length;
      return /** @type {const} */ ([piece?.firstChild ?? this.element, offset]);
    };
    const range = new Range();
    range.setStart(...place(start));
    range.setEnd(...place(end));
    return range;
  }

  /** @param {Span} span */
  slice({ start, end }) {
    return this.#characters.slice(start, end).join("");
  }

  /** The part of the text that is selected. @returns {Span | undefined} */
  selection() {
    const selection = getSelection();
    if (!selection?.rangeCount || selection.isCollapsed || !this.element.isConnected) return;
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
