// Comparing two annotators: one on each side of the text.

import { ask, messageOf } from "./api.js";
import { arcLabel, arcLine, countLanes } from "./arcs.js";
import { button, classes, count, fill, h, hints, menu, placeholder } from "./dom.js";
import { documentMenu, listing, noteSaved, splitPath } from "./files.js";
import { address, go } from "./route.js";
import { Session } from "./session.js";

const LETTERS = ["A", "B"];
/** The second annotator's folder stays the same from one document to the next. */
let lastFolder = "";

/** @param {Route} route @returns {Promise<View>} */
export async function compare(route) {
  const { path, document = "0" } = route;
  if (!path) return { element: placeholder("Compare annotators", "Choose the first annotation on the left.") };
  const others = listing.files
    .filter((entry) => entry.kind === "discourse" && entry.path !== path)
    .map((entry) => entry.path);
  const other = route.other ?? counterpart(path, others) ?? "";
  const options = ["", ...others].map((name) => /** @type {[string, string]} */ ([name, name || "Choose…"]));
  const second = menu("Second annotation", options, other, (chosen) => go({ ...route, other: chosen }));
  const names = [h("span", "side side-0", "A"), h("h1", { title: path }, path), h("span", "side side-1", "B"), second];
  const [toolbar, canvas, footer] = [h("div", "toolbar", names), h("div", "canvas"), h("footer")];
  const element = h("div", "workspace wide", toolbar, canvas, footer);
  const target = { paths: [path, other], document: Number(document) };
  const opened = other ? await ask("compare", target).catch(messageOf) : "Choose the second annotation above.";
  if (typeof opened === "string") {
    fill(canvas, placeholder("Nothing to compare yet", opened));
    return { element };
  }
  [lastFolder] = splitPath(other);
  const session = new Session("compare", target, opened);
  const differences = opened.rows.flatMap((row, index) => (row.agrees ? [] : [index]));
  const unsettled = () =>
    differences.filter((index) => session.state.rows[index].sides.every((side) => !side.is_taken));
  let selected = unsettled()[0] ?? differences[0];
  const [grid, scores] = [
    h("div", { className: "units comparison", tabIndex: 0, autofocus: true }),
    h("div", "scores"),
  ];
  fill(canvas, scores, grid);

  const take = (/** @type {number} */ side, /** @type {number[]} */ rows) => {
    const units = rows.flatMap((index) => opened.rows[index].sides[side].units.map((unit) => unit.id));
    session.act({ kind: "take", is_second: side === 1, units });
  };
  const select = (/** @type {number | undefined} */ index) => {
    selected = index ?? selected;
    for (const [own, row] of grid.querySelectorAll(".pair").entries())
      row.classList.toggle("selected", own === selected);
    grid.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  };
  const step = (/** @type {number} */ distance) => () => select(differences[differences.indexOf(selected) + distance]);
  const takeSelected = (/** @type {number} */ side) => () => {
    if (selected !== undefined) take(side, [selected]);
    step(1)();
  };

  const show = (/** @type {Comparison} */ state) => {
    const rest = (/** @type {number} */ side) =>
      button(`Take ${LETTERS[side]} for the rest`, () => take(side, unsettled()), { disabled: !unsettled().length });
    fill(toolbar, names, documentMenu(state.documents), h("span", "spacer"), rest(0), rest(1), session.buttons());
    fill(scores, figures(state, differences.length - unsettled().length, differences.length));
    const onTake = (/** @type {number} */ index) => (/** @type {number} */ side) => {
      selected = index;
      take(side, [index]);
    };
    const lines = [0, 1].flatMap((side) => sideLines(state.rows, side));
    fill(
      grid,
      state.rows.map((row, index) => pairRow(row, index, onTake(index))),
      lines,
    );
    const arcs = state.rows.flatMap((row) => row.sides).flatMap((side) => side.units.flatMap((unit) => unit.arcs));
    grid.style.setProperty("--lanes", String(countLanes(arcs)));
    const result = state.version
      ? h("a", { href: address({ view: "discourse", path: state.path }) }, state.path)
      : state.path;
    fill(
      footer,
      hints([
        ["↑ ↓", "differences"],
        ["A", "take A"],
        ["B", "take B"],
      ]),
      h("span", "spacer"),
      h("span", "", "Your choices go to", result),
      state.version &&
        !unsettled().length &&
        state.n_faults > 0 &&
        h("span", "badge bad", count(state.n_faults, "fault")),
    );
    select(selected);
    if (state.version) noteSaved(state.path);
  };
  session.onchange = show;
  show(opened);
  const moves = { ArrowDown: step(1), j: step(1), ArrowUp: step(-1), k: step(-1) };
  return { element, keys: () => ({ ...session.keys, ...moves, a: takeSelected(0), b: takeSelected(1) }) };
}

/** The file of the same name in another folder, or one with another `_anno` number. @param {string} path @param {string[]} others */
function counterpart(path, others) {
  const name = (/** @type {string} */ own) =>
    splitPath(own)[1]
      .replace(/_anno\d+/, "")
      .replace(/\.\w+$/, "");
  const namesakes = others.filter((other) => name(other) === name(path) && !other.includes("adjudicated/"));
  const innermost = (/** @type {string} */ own) => own.split("/").at(-2);
  // Where `ana/dev` and `ana/train` have the same names, the counterpart is in `bo/dev`.
  const parallel = namesakes.filter((other) => innermost(other) === innermost(path));
  const likely = parallel.length ? parallel : namesakes;
  return likely.find((other) => splitPath(other)[0] === lastFolder) ?? likely[0];
}

/** @param {Comparison} state @param {number} nSettled @param {number} nDifferences */
function figures({ scores, segmentation }, nSettled, nDifferences) {
  const figure = (/** @type {string} */ name, /** @type {string | undefined} */ value) =>
    value && h("div", "", h("b", "", value), name);
  return [
    figure("UAS", scores?.uas.toFixed(1)),
    figure("LAS", scores?.las.toFixed(1)),
    figure("Kappa", scores?.kappa?.toFixed(2)),
    figure("Segmentation", segmentation.toFixed(1)),
    figure("Differences settled", `${nSettled} of ${nDifferences}`),
  ];
}

/** @param {Comparison["rows"][0]} row @param {number} index @param {(side: number) => void} take */
function pairRow({ agrees, sides }, index, take) {
  const choice = (/** @type {0 | 1} */ side) => {
    const labels = sides[side].units.flatMap(({ arcs }) =>
      arcs.length ? arcs.map(arcLabel) : [h("span", "label missing", "no head")],
    );
    if (agrees) return h("span", `labels side-${side}`, labels);
    const element = button("", () => take(side), { className: `labels side-${side}`, title: `Take ${LETTERS[side]}` });
    element.ariaPressed = String(sides[side].is_taken);
    return fill(element, labels);
  };
  const text = (/** @type {Side} */ side) =>
    side.units.flatMap((unit) => [h("b", "", String(unit.id)), `${unit.text} `]);
  const isOneUnit = sides.every((side) => side.units.length === 1);
  const ids = [...new Set(sides.map((side) => side.units[0]?.id))].join(" / ");
  const isSettled = sides.some((side) => side.is_taken);
  const row = h(
    "div",
    classes({ pair: true, differs: !agrees, settled: isSettled }),
    choice(0),
    isOneUnit
      ? h("span", "text", h("b", "", ids), sides[0].units[0].text)
      : h(
          "span",
          "text",
          sides.map((side, own) => h("p", `side-${own}`, text(side))),
        ),
    choice(1),
  );
  row.style.gridRow = String(index + 1);
  return row;
}

/** @param {Comparison["rows"]} rows @param {number} side */
function sideLines(rows, side) {
  const placed = rows.flatMap((row, index) =>
    row.sides[side].units.map((unit) => ({ unit, row: index + 1, agrees: row.agrees })),
  );
  return placed.flatMap(({ unit, row, agrees }) =>
    unit.arcs.flatMap((arc) => {
      const head = placed[arc.head - 1]?.row ?? 0;
      return head === row ? [] : [arcLine(head, row, arc, `side-${side} ${agrees ? "" : "differs"}`)];
    }),
  );
}
