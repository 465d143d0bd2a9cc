// What a relation means, and choosing one.

import { ask } from "./api.js";
import { clamp, fill, h } from "./dom.js";
import { isComposing } from "./keys.js";
import { address } from "./route.js";
import { warn } from "./status.js";

/** @type {Map<string, Example[]>} */
let examples = new Map();

export async function loadExamples() {
  try {
    examples = new Map(Object.entries(await ask("examples")));
  } catch (error) {
    warn("No examples:", error);
  }
}

/** The two units in the order of the text, with the dependent marked. @param {Omit<Example, "path" | "document" | "unit">} pair */
function quote({ head, dependent, is_head_first }) {
  const parts = [head, " ", h("mark", "", dependent)];
  return is_head_first ? parts : parts.reverse();
}

/** @param {Relation} relation */
export function guide({ name, meaning, markers }) {
  const example = (/** @type {Example} */ one) => {
    const href = address({ view: "discourse", path: one.path, document: String(one.document), unit: String(one.unit) });
    return h("blockquote", "", h("p", "", quote(one)), h("a", { href, tabIndex: -1 }, one.path));
  };
  const found = examples.get(name) ?? [];
  return h(
    "section",
    "guide",
    h("h2", "", name),
    h("p", "", meaning || "The scheme gives no definition."),
    markers.length > 0 &&
      h(
        "p",
        "markers",
        markers.map((marker) => h("span", "", marker)),
      ),
    found.length > 0 && [h("h3", "", "In this folder"), ...found.map(example)],
  );
}

/**
 * Lets the user choose by typing part of a name or of a marker.
 * @param {Relation[]} relations
 * @param {Parameters<typeof quote>[0]} pair
 * @param {Arc | undefined} current
 * @param {(relation: Relation) => void} choose
 */
export function pickRelation(relations, pair, current, choose) {
  const isCurrent = (/** @type {Relation} */ one) => one.name === current?.relation;
  const exact = relations.findIndex((one) => isCurrent(one) && one.multinuclear === current?.is_multinuclear);
  let [shown, at] = [relations, exact < 0 ? relations.findIndex(isCurrent) : exact];
  const [list, details] = [h("div", { role: "listbox", ariaLabel: "Relations" }), h("div")];
  const input = h("input", { placeholder: "Type a relation or a marker", ariaLabel: "Relation", spellcheck: false });
  const dialog = h("dialog", "picker", h("p", "", quote(pair)), input, list, details);

  const close = () => {
    dialog.close();
    dialog.remove();
  };
  const finish = () => {
    close();
    choose(shown[at]);
  };
  const highlight = (/** @type {number} */ index) => {
    at = clamp(index, 0, shown.length - 1);
    for (const [own, option] of [...list.children].entries()) option.ariaSelected = String(own === at);
    list.children[at]?.scrollIntoView({ block: "nearest" });
    fill(details, shown[at] && guide(shown[at]));
  };
  const show = (/** @type {number} */ index) => {
    const option = (/** @type {Relation} */ one, /** @type {number} */ own) => {
      const onpointermove = () => own !== at && highlight(own);
      const onclick = () => {
        at = own;
        finish();
      };
      return h(
        "div",
        { role: "option", onpointermove, onclick },
        one.name,
        one.multinuclear && h("small", "", "multinuclear"),
      );
    };
    fill(list, shown.map(option));
    highlight(index);
  };
  input.oninput = () => {
    const typed = input.value.trim().toLowerCase();
    const rank = (/** @type {Relation} */ { name, markers }) => {
      const own = name.toLowerCase();
      const isMarker = markers.some((marker) => marker.toLowerCase().startsWith(typed));
      return [own === typed, own.startsWith(typed), own.includes(typed), isMarker].indexOf(true);
    };
    shown = relations.filter((one) => rank(one) >= 0).sort((a, b) => rank(a) - rank(b));
    show(0);
  };
  input.onkeydown = (event) => {
    if (isComposing(event)) return;
    if (event.key === "ArrowDown") highlight(at + 1);
    else if (event.key === "ArrowUp") highlight(at - 1);
    else if (event.key === "Enter" && shown[at]) finish();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
  dialog.onclick = (event) => (event.target === dialog || event.target instanceof HTMLAnchorElement) && close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  show(at);
}
