// Agreement and progress over the whole folder, with the worst first.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { nothingOpen } from "./files.js";
import { address } from "./route.js";

/** @param {string} title @param {string[]} headings @param {Child[][]} rows */
function table(title, headings, rows) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {Child[]} */ cells) =>
    h(
      "tr",
      "",
      cells.map((cell) => h(tag, "", cell)),
    );
  const body = rows.map((cells) => row("td", cells));
  return rows.length > 0 && h("section", "", h("h2", "", title), h("table", "", row("th", headings), body));
}

/** @param {{ agreement: number, is_discourse?: boolean }} scored */
const agreement = ({ agreement, is_discourse }) =>
  h(
    "span",
    "agreement",
    h("meter", { max: 100, value: agreement }),
    agreement.toFixed(1),
    is_discourse !== undefined && h("small", "", is_discourse ? " LAS" : " link F1"),
  );

/** @returns {Promise<View>} */
export async function overview() {
  const { documents, annotators, relations } = await ask("overview");
  if (!documents.length) {
    const advice = "No two files have the same name and text. Choose the first annotation on the left.";
    return { element: nothingOpen("Compare annotators", advice) };
  }
  const document = (/** @type {Overview["documents"][0]} */ one) => {
    const href = address({ view: "compare", path: one.paths[0], other: one.paths[1], document: String(one.document) });
    return [
      h("a", { href, title: one.paths.join("\n") }, one.name),
      one.annotators.join(" and "),
      agreement(one),
      one.is_done ? h("span", "badge good", "Done") : `${one.n_settled} of ${one.n_differences} settled`,
    ];
  };
  const tables = [
    table(
      "Annotators",
      ["Pair", "Agreement", "Progress"],
      annotators.map((one) => [
        one.annotators.join(" and "),
        agreement(one),
        `${one.n_done} of ${one.n_documents} done`,
      ]),
    ),
    table("Documents", ["Document", "Annotators", "Agreement", "Progress"], documents.map(document)),
    table(
      "Relations",
      ["Relation", "Agreement (F1)", "Uses"],
      relations.map((one) => [one.relation, agreement(one), String(one.n_uses)]),
    ),
  ];
  return { element: h("div", "overview", tables) };
}
