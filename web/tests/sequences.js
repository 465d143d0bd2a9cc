// Seeded random work in each editing view, with slow and failed saves and a second tab, against a simple model.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { scenario, table } from "./scenario.js";

const N_SEEDS = Number(process.env.SEEDS ?? 200);
const N_STEPS = 10;
/** A document is a row of slots. The first tab edits those before this one, and the second tab the others. */
const FIRST_OTHER = 4;
const WORDS = ["ash", "birch", "cedar", "elm", "fir", "oak"];

/** @typedef {import("./harness.js").Workbench} Workbench */
/**
 * @typedef {object} Kind
 * @property {Route} route
 * @property {Record<string, string>} files
 * @property {string[]} values what a slot may hold; it starts with the first, and is edited to the others
 * @property {(bench: Workbench, slot: number, value: string) => Promise<unknown>} edit
 * @property {(bench: Workbench) => Promise<string[]>} shown
 * @property {(bench: Workbench) => string[]} stored
 */

const tree = (/** @type {string} */ relation) => table("0 ROOT trees", ...WORDS.map((word) => `1 ${relation} ${word}`));
const relations = (/** @type {string[]} */ rows) => rows.slice(1).map((row) => row.split(" ")[1]);

/** @type {Kind[]} */
const KINDS = [
  {
    route: { view: "discourse", path: "ana/a.tsv" },
    files: { "ana/a.tsv": tree("joint"), "ana/b.tsv": tree("joint") },
    values: ["joint", "cause", "result"],
    edit: (bench, slot, value) => bench.typeAhead(`Home '${"j".repeat(slot + 1)}r${value}' Enter`),
    shown: async (bench) => (await bench.texts(".unit .label > span")).slice(1),
    stored: (bench) => relations(bench.rows("ana/a.tsv")),
  },
  {
    route: { view: "compare", path: "ana/a.tsv" },
    files: { "ana/a.tsv": tree("a"), "bo/a.tsv": tree("b"), "ana/b.tsv": tree("a") },
    values: ["_", "a", "b"],
    edit: (bench, slot, value) => bench.typeAhead(`'${"k".repeat(WORDS.length)}${"j".repeat(slot)}${value}'`),
    shown: (bench) =>
      bench.page.$$eval(".pair.differs", (rows) =>
        rows.map((row) => row.querySelector("[aria-pressed=true] .label > span")?.textContent ?? "_"),
      ),
    stored: (bench) =>
      bench.has("adjudicated/a.tsv") ? relations(bench.rows("adjudicated/a.tsv")) : WORDS.map(() => "_"),
  },
  {
    route: { view: "conditions", path: "a.txt" },
    files: { "a.txt": WORDS.join(" "), "a.ann": "", "b.txt": "yew" },
    values: ["_", "event"],
    async edit(bench, slot) {
      await bench.idle();
      await bench.select(WORDS[slot]);
      await bench.typeAhead("e");
    },
    shown: (bench) =>
      bench.texts(".prose .event").then((all) => WORDS.map((word) => (all.includes(word) ? "event" : "_"))),
    stored: (bench) => WORDS.map((word) => (bench.read("a.ann").includes(word) ? "event" : "_")),
  },
];

/** The states of a document, and which of them is the current one. @typedef {{ states: string[][], at: number }} History */

class Model {
  /** As of the last save. @type {History} */ saved;
  /** With the changes that wait. @type {History} */ wanted;
  isWaiting = false;
  isFailing = false;
  isOvertaken = false;

  /** @param {string[]} disk */
  constructor(disk) {
    this.disk = disk;
    this.saved = this.wanted = { states: [disk], at: 0 };
  }

  load() {
    Object.assign(this, new Model(this.disk), { isFailing: this.isFailing });
  }

  /** @param {History} wanted */
  want(wanted) {
    this.wanted = wanted;
    this.isWaiting = this.isFailing || this.isOvertaken;
    if (!this.isWaiting) [this.saved, this.disk] = [wanted, wanted.states[wanted.at]];
  }

  /** @param {number} distance */
  travel(distance) {
    const { states, at } = this.wanted;
    if (states[at + distance]) this.want({ states, at: at + distance });
    else if (this.isWaiting) this.want(this.wanted);
  }
}

/** @param {Workbench} bench @param {Workbench} other @param {Kind} kind @param {number} seed */
async function work(bench, other, kind, seed) {
  let state = seed * 2654435761 + 1;
  /** @template T @param {T[]} items */
  const pick = (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[(state >>> 8) % items.length];
  };
  const [model, log] = [new Model(WORDS.map(() => kind.values[0])), [`seed ${seed}`]];
  let [nextOther, delay] = [FIRST_OTHER, 0];
  const check = async () => {
    await bench.idle();
    const isWarned = (await bench.texts("#status"))[0] === "Not saved";
    const expected = [model.saved.states[model.saved.at], model.disk, model.isWaiting];
    assert.deepEqual([await kind.shown(bench), kind.stored(bench), isWarned], expected, log.join(", "));
  };
  const edit = async () => {
    const { states, at } = model.wanted;
    const [slot, value] = [pick([...Array(FIRST_OTHER).keys()]), pick(kind.values.slice(1))];
    if (states[at][slot] === value) return;
    model.want({ states: [...states.slice(0, at + 1), states[at].with(slot, value)], at: at + 1 });
    await kind.edit(bench, slot, value);
  };
  const travel = (/** @type {number} */ distance, /** @type {string} */ key) => {
    model.travel(distance);
    return bench.typeAhead(key);
  };
  const disturb = async (/** @type {boolean} */ fails, /** @type {number} */ ms) => {
    await check();
    [model.isFailing, delay] = [fails, ms];
    await bench.disturb({ fails, delay });
  };
  /** @type {Record<string, () => Promise<unknown>>} */
  const steps = {
    edit,
    "edit again": edit,
    "edit once more": edit,
    undo: () => travel(-1, "u"),
    "undo again": () => travel(-1, "Control+z"),
    redo: () => travel(1, "Control+y"),
    slow: () => disturb(false, 60),
    fail: () => disturb(true, 0),
    "leave and come back": () => {
      if (!model.isWaiting) model.load();
      return bench.typeAhead("] [");
    },
    "second tab": async () => {
      await check();
      if (nextOther === WORDS.length) return;
      await other.open(kind.route, ".workspace");
      await kind.edit(other, nextOther, kind.values[1]);
      await other.idle();
      Object.assign(model, { disk: model.disk.with(nextOther++, kind.values[1]), isOvertaken: true });
    },
    mend: async () => {
      await disturb(false, 0);
      while (model.isWaiting) {
        const remedy = pick(await bench.texts("#alert button"));
        log.push(remedy);
        await bench.click(remedy);
        if (remedy === "Load that version") model.load();
        else if (remedy === "Discard") Object.assign(model, { wanted: model.saved, isWaiting: false });
        else Object.assign(model, remedy !== "Try again" && { isOvertaken: false }).want(model.wanted);
        await check();
      }
    },
  };
  for (const name of [...Array.from({ length: N_STEPS }, () => pick(Object.keys(steps))), "mend"]) {
    log.push(name);
    await steps[name]();
    // During slow saves that succeed, the next keys are typed without waiting.
    if (!delay || model.isOvertaken) await check();
  }
}

for (const [index, kind] of KINDS.entries()) {
  scenario(
    `random work in the ${kind.route.view} view follows the model`,
    kind.files,
    async (bench) => {
      const other = await bench.secondTab();
      for (let seed = index; seed < N_SEEDS; seed += KINDS.length) {
        rmSync(join(bench.folder, "adjudicated"), { recursive: true, force: true });
        for (const [name, text] of Object.entries(kind.files)) bench.write(name, text);
        await bench.open(kind.route, ".workspace");
        await work(bench, other, kind, seed);
      }
    },
    { flags: ["--scheme", "scidtb"] },
  );
}
