// Building elements. Text from files only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<Omit<HTMLElementTagNameMap[Tag], "style" | "innerHTML" | "outerHTML">>} properties or classes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, properties = "", ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  return children.length ? fill(element, ...children) : element;
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
  return parent;
}

/** @param {Record<string, unknown>} flags */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/**
 * A click leaves the focus and the selected text where they were.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ key?: string, className?: string, title?: string, disabled?: boolean }} options
 */
export function button(label, action, { key, ...options } = {}) {
  const onclick = (/** @type {Event} */ event) => {
    event.stopPropagation();
    action();
  };
  const hint = key && h("kbd", { ariaHidden: "true" }, key);
  return h("button", { ...options, onclick, onmousedown: (event) => event.preventDefault() }, label, hint);
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function menu(label, options, value, choose) {
  const items = options.map(([own, text]) => new Option(text, own, false, own === value));
  const select = h("select", { ariaLabel: label, title: label, onchange: () => choose(select.value) }, items);
  return select;
}

/** @param {[keys: string, meaning: string][]} pairs */
export const hints = (pairs) => pairs.map(([keys, meaning]) => h("span", "", h("kbd", "", keys), meaning));

/** @param {string} title @param {string} text */
export const placeholder = (title, text) => h("div", "placeholder", h("h2", "", title), h("p", "", text));

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} n @param {string} noun */
export const count = (n, noun, plural = `${noun}s`) => `${n.toLocaleString("en")} ${n === 1 ? noun : plural}`;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
