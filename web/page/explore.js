// Exploring: a sentence's derivation, a pattern's matches and a script's changes, as the user types.

import { analysis } from "./analysis.js";
import { ask, messageOf } from "./api.js";
import { button, count, fill, h, menu } from "./dom.js";
import { listing } from "./folder.js";
import { picture } from "./picture.js";
import { address } from "./route.js";

const TYPING_PAUSE_MS = 300;

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} example
 * @property {(query: { text: string, path?: string, page: number }, turnTo: (page: number) => void) => Promise<Child[]>} run
 */

/** @type {Record<string, Tool>} */
const TOOLS = {
  parse: {
    label: "Sentence",
    example: "Type a sentence, such as: This is the map that Ana says Bo drew.",
    run: async ({ text }) => (await ask("parse", { text })).map(analysis),
  },
  search: {
    label: "Pattern",
    example: "NP < (SBAR < /^WH/)",
    async run(query, turnTo) {
      const page = await ask("search", query);
      const results = page.items.map((item) => result(item, picture(item.drawing)));
      const title = `${count(page.n_matches, "match", "matches")} at ${count(page.n_nodes, "node")}`;
      return paged(page, query.page, turnTo, title, results);
    },
  },
  rewrite: {
    label: "Script",
    example: "-NONE-=trace\n\nprune trace\n",
    async run(query, turnTo) {
      const page = await ask("rewrite", query);
      const results = page.items.map((item) => {
        const sides = [
          picture(item.before, "Before"),
          picture(item.after ?? { error: "The tree is deleted." }, "After"),
        ];
        return result(item, h("div", "sides", sides), item.rules);
      });
      const title = `${page.n_changed.toLocaleString("en")} of ${count(page.n_trees, "tree")} changed`;
      return paged(page, query.page, turnTo, title, results);
    },
  },
};

/** @param {Route} route @returns {Promise<View>} */
export async function explore(route) {
  const name = route.tool && Object.hasOwn(TOOLS, route.tool) ? route.tool : route.path ? "search" : "parse";
  const { label, example, run } = TOOLS[name];
  // The parser may have to be downloaded, so it waits to be asked.
  const value = localStorage.getItem(name) ?? (name === "parse" ? "" : example);
  const properties = {
    value,
    placeholder: example,
    ariaLabel: label,
    className: name,
    spellcheck: false,
    // Once a file is chosen, the keys that go to the next one must not be typed here.
    autofocus: !route.path,
  };
  const input = name === "rewrite" ? h("textarea", properties) : h("input", properties);
  const results = h("div", "canvas results");
  let [nAsked, timer, queue] = [0, 0, Promise.resolve()];

  // One question at a time, and only the latest: a search of a large treebank keeps the server busy.
  const update = (page = 0) => {
    const own = ++nAsked;
    results.ariaBusy = "true";
    queue = queue.then(async () => {
      if (own !== nAsked) return;
      const answer = input.value.trim()
        ? run({ text: input.value, path: route.path, page }, update)
        : Promise.resolve([]);
      fill(results, await answer.catch((error) => h("pre", "error", messageOf(error)))).scrollTop = 0;
      results.ariaBusy = String(own !== nAsked);
      for (const drawing of results.querySelectorAll(".picture")) centre(drawing);
    });
  };
  const type = () => {
    localStorage.setItem(name, input.value);
    clearTimeout(timer);
    timer = window.setTimeout(update, TYPING_PAUSE_MS);
  };
  // Half a word of an input method is no question yet.
  input.oninput = (event) => (event instanceof InputEvent && event.isComposing ? clearTimeout(timer) : type());
  input.addEventListener("compositionend", type);
  update();

  const tab = (/** @type {string} */ tool) =>
    h("a", { href: address({ ...route, tool }), ariaCurrent: tool === name ? "page" : null }, tool);
  const toolbar = h(
    "div",
    "toolbar",
    h("nav", "tabs", Object.keys(TOOLS).map(tab)),
    h("span", "spacer"),
    input instanceof HTMLTextAreaElement && scriptTools(input, type),
  );
  return { element: h("div", `explore ${name}`, toolbar, h("div", "query", input), results) };
}

/** @param {HTMLTextAreaElement} input @param {() => void} onchange */
function scriptTools(input, onchange) {
  const options = listing.scripts.map(([name, text]) => /** @type {[string, string]} */ ([text, name]));
  const standard = menu("Standard scripts", [["", "Add a standard script…"], ...options], "", (text) => {
    input.value = [input.value.trim(), text].filter(Boolean).join("\n\n");
    standard.value = "";
    onchange();
  });
  const download = () => h("a", { download: "script.tf", href: `data:,${encodeURIComponent(input.value)}` }).click();
  return [standard, button("Download", download)];
}

/** Scrolls a wide drawing sideways to its shaded part. @param {Element} frame */
function centre(frame) {
  const part = frame.querySelector(".marked");
  if (!part) return;
  const [own, outer] = [part.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollLeft += own.x - outer.x - Math.max(0, outer.width - own.width) / 2;
}

/** @param {{ place: string, words: string }} item @param {Child} drawings @param {string[]} rules */
function result({ place, words }, drawings, rules = []) {
  const heading = h(
    "div",
    "line",
    h("p", "", words),
    rules.map((rule) => h("span", "badge", rule)),
    h("small", "", place),
  );
  return h("article", "", heading, drawings);
}

/** @param {Page<unknown>} page @param {number} index @param {(index: number) => void} turnTo @param {string} title @param {Child[]} results */
function paged({ size, has_more, items, problems }, index, turnTo, title, results) {
  const pager = h(
    "div",
    "line pager",
    h("strong", "", title),
    items.length > 0 && h("small", "", `${index * size + 1}–${index * size + items.length}`),
    button("Previous", () => turnTo(index - 1), { className: "repeats", disabled: index === 0 }),
    button("Next", () => turnTo(index + 1), { className: "repeats", disabled: !has_more }),
  );
  return [pager, problems.length > 0 && h("pre", "error", problems.join("\n")), ...results];
}
