// A document's units as rows, with their arcs in the margin.

import { arcLabel, arcLine, countLanes } from "./arcs.js";
import { classes, fill, h } from "./dom.js";

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** The pieces between which a unit can be split: words, or single characters where there are no spaces. @param {string} text */
export function pieces(text) {
  const isUnspaced = (/** @type {string} */ word) => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(word);
  const parts = [...WORDS.segment(text)].flatMap(({ segment }) => (isUnspaced(segment) ? [...segment] : [segment]));
  /** @type {string[]} */
  const joined = [];
  for (const part of parts) joined.push(part.trim() ? part : (joined.pop() ?? "") + part);
  return joined;
}

/** A unit's place among the text's letters, which no edit of another unit changes. @param {Unit[]} units */
export function places(units) {
  let end = 0;
  return units.map(({ text }) => {
    const start = end;
    end += text.replace(/\s/g, "").length;
    return `${start}-${end}`;
  });
}

export class Units {
  element = h("div", { className: "units", tabIndex: 0, autofocus: true, role: "listbox", ariaLabel: "Units" });
  /** By the unit's number less one. @type {{ key: string, row: HTMLElement, lines: HTMLElement[] }[]} */
  #drawn = [];
  /** @type {(() => void)[]} */
  #unmark = [];

  /** Only what has changed is drawn again. @param {Discourse} state */
  show({ units, problems }) {
    this.#clearMarks();
    const faulty = new Set(problems.filter((problem) => problem.is_fault).map((problem) => problem.unit));
    this.element.style.setProperty("--lanes", String(countLanes(units.flatMap((unit) => unit.arcs))));
    for (const { row, lines } of this.#drawn.splice(units.length)) for (const part of [row, ...lines]) part.remove();
    for (const [index, unit] of units.entries()) {
      const [id, old] = [index + 1, this.#drawn[index]];
      const key = JSON.stringify([unit, faulty.has(id)]);
      if (old?.key === key) continue;
      const row = old?.row ?? this.element.appendChild(emptyRow(id));
      fillRow(row, unit, faulty.has(id));
      for (const line of old?.lines.splice(unit.arcs.length) ?? []) line.remove();
      const lineAt = (/** @type {number} */ at) => old?.lines[at] ?? this.element.appendChild(h("i"));
      const lines = unit.arcs.map((arc, at) => arcLine(arc.head, id, arc, "", lineAt(at)));
      this.#drawn[index] = { key, row, lines };
    }
  }

  /** Marks a unit, its arcs and its head, in place of earlier marks. @param {number} id @param {number} head */
  select(id, head) {
    this.#clearMarks();
    const { row, lines } = this.#drawn[id - 1];
    for (const part of [row, ...lines]) this.#mark(part, "selected");
    if (this.#drawn[head - 1]) this.#mark(this.#drawn[head - 1].row, "head");
    this.element.setAttribute("aria-activedescendant", row.id);
  }

  /** Shows the arc that is being drawn. @param {number} id @param {number} head */
  preview(id, head) {
    if (id === head) return;
    const line = this.element.appendChild(arcLine(head, id, { lane: 2 }, "preview"));
    this.#unmark.push(() => line.remove());
  }

  /** Shows something in place of a unit's text. @param {number} id @param {Child[]} content */
  replaceText(id, content) {
    const text = /** @type {HTMLElement} */ (this.#drawn[id - 1].row.querySelector(".text"));
    const own = [...text.childNodes];
    fill(text, content);
    this.#unmark.push(() => fill(text, own));
  }

  /** @param {number} id @param {ScrollLogicalPosition} block */
  reveal(id, block = "nearest") {
    this.#drawn[id - 1]?.row.scrollIntoView({ block });
  }

  /** @param {HTMLElement} part @param {string} name */
  #mark(part, name) {
    part.classList.add(name);
    this.#unmark.push(() => part.classList.remove(name));
  }

  #clearMarks() {
    for (const unmark of this.#unmark.splice(0)) unmark();
  }
}

/** The unit that an event happened in, or 0. @param {Event} event */
export const unitAt = ({ target }) =>
  Number(/** @type {Element} */ (target).closest(".unit")?.id.slice("unit-".length) ?? 0);

/** @param {number} id */
function emptyRow(id) {
  const number = h("span", { className: "number", title: "Drag to its head" }, String(id));
  const row = h("div", { id: `unit-${id}`, role: "option" }, h("span", "labels"), number, h("span", "text"));
  row.style.gridRow = String(id);
  return row;
}

/** @param {HTMLElement} row @param {Unit} unit @param {boolean} isFaulty */
function fillRow(row, { text, arcs, ends_sentence }, isFaulty) {
  row.className = classes({ unit: true, last: ends_sentence, faulty: isFaulty });
  fill(row.children[0], arcs.length ? arcs.map(arcLabel) : h("span", "label missing", "no head"));
  row.children[2].textContent = text;
}
