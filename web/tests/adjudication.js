// Adjudication is a record of decisions.

import assert from "node:assert/strict";
import { RULES, scenario, table } from "./scenario.js";

const RESULT = "adjudicated/a.tsv";
const ROUTE = { view: "compare", path: "ana/a.tsv", other: "bo/a.tsv" };

/** @param {string[]} first @param {string[]} second */
const pair = (first, second) => ({ "ana/a.tsv": table(...first), "bo/a.tsv": table(...second) });
/** @param {import("./harness.js").Workbench} bench */
const progress = async (bench) => (await bench.texts(".scores b")).at(-1);

const SPLIT = ["3 bg-goal x", "3 attribution we say", "0 ROOT it works", "2 elab-addition y"];

scenario(
  "a head that one side split is kept, and a mixture is settled",
  pair(["2 cause x", "0 ROOT we say it works", "2 joint y"], SPLIT),
  async (bench) => {
    await bench.open(ROUTE, ".pair");
    await bench.press("b b b");
    assert.deepEqual(bench.rows(RESULT), SPLIT);
    await bench.press("k a");
    assert.deepEqual(bench.rows(RESULT), ["2 bg-goal x", "0 ROOT we say it works", "2 elab-addition y"]);
    assert.equal(await progress(bench), "3 of 3");
  },
);

const FIRST = ["0 ROOT one", "_ _ two", "1 joint three", "1 cause four"];
const SECOND = ["0 ROOT one", "1 cause two", "1 result three", "1 cause four"];

scenario("no head is no choice, and the adjudicator's own label stays", pair(FIRST, SECOND), async (bench) => {
  await bench.open(ROUTE, ".pair");
  assert.equal(await progress(bench), "0 of 2");
  await bench.press("a");
  assert.equal(await progress(bench), "1 of 2");
  await bench.press("u");
  await bench.open({ path: RESULT, unit: "3" }, ".unit");
  await bench.press("a 1 Enter 'contrast' Enter");
  await bench.open(ROUTE, ".pair");
  await bench.click("Take B for the rest");
  assert.deepEqual(bench.rows(RESULT), SECOND.with(2, "1 contrast three"));
  assert.deepEqual(await bench.texts(".remark"), ["Your own: contrast1"]);
});

scenario("a changed input or a third annotator shows where the file differs", pair(FIRST, SECOND), async (bench) => {
  await bench.open(ROUTE, ".pair");
  await bench.press("b b d");
  bench.write("ana/a.tsv", table(...FIRST.with(3, "1 joint four")));
  bench.write("cy/a.tsv", bench.read("ana/a.tsv"));
  await bench.open({ ...ROUTE, other: "cy/a.tsv" }, ".pair");
  const remarks = ["Your own: cause1", "Your own: result1", "Until it is updated, the file has cause1"];
  assert.deepEqual(await bench.texts(".remark"), remarks);
  assert.equal(await bench.page.getByRole("button", { name: "Done" }).getAttribute("aria-pressed"), "false");
  await bench.click("Update the file");
  assert.deepEqual(bench.rows(RESULT), SECOND.with(3, "1 joint four"));
});

scenario(
  "two files that agree give one adjudicated file",
  { "x_anno1.tsv": table(...SECOND), "x_anno2.tsv": table(...SECOND) },
  async (bench) => {
    await bench.open({ view: "compare", path: "x_anno2.tsv" }, ".pair");
    await bench.press("d");
    assert.deepEqual(bench.rows("adjudicated/x.tsv"), SECOND);
    await bench.open({ view: "compare" }, ".overview");
    assert.deepEqual(await bench.texts(".overview .badge"), ["Done"]);
  },
);

const OTHERWISE = pair(
  [
    "0 ROOT It rained all day <S>",
    "1 joint and the colour faded",
    "1 cause so we left early",
    "2 joint by the last train",
  ],
  [
    "0 ROOT It rained all day",
    "1 joint and the color faded",
    "1|2+ cause|result so we left early",
    "2 joint by the last train",
  ],
);

scenario("sentence ends, wording and secondary edges are differences", OTHERWISE, async (bench) => {
  await bench.open(ROUTE, ".pair");
  const kinds = ["sentence end", "wording", "secondary edges"];
  assert.deepEqual(
    await bench.texts(".remark"),
    kinds.map((kind) => `They differ in: ${kind}`),
  );
  await bench.click("Take B for the rest");
  assert.deepEqual(bench.rows(RESULT), bench.rows("bo/a.tsv"));
});

scenario("a cycle of choices is named", pair(["0 ROOT a", "1 joint b"], ["2 joint a", "0 ROOT b"]), async (bench) => {
  await bench.open(ROUTE, ".pair");
  await bench.press("b a");
  assert.match((await bench.texts(".faults li")).join(), /cycle through units 1, 2/);
});

const EVENT = "T1\tEvent 16 21\tclose\n";
const linked = (/** @type {string} */ type) => `${EVENT}T2\t${type} 3 14\tIf it rains\nR1\tRequires Arg1:T1 Arg2:T2\n`;
const FOLDER = {
  ...pair(FIRST, SECOND),
  "ana/b.tsv": table("0 ROOT x", "1 joint y"),
  "bo/b.tsv": table("0 ROOT x", "1 joint y"),
  "ana/c.txt": RULES,
  "bo/c.txt": RULES,
  "ana/c.ann": `${linked("Time")}T3\tEvent 56 61\tleave\n`,
  "bo/c.ann": linked("Condition"),
};

scenario("the overview puts the worst first, and leads to conditions too", FOLDER, async (bench) => {
  await bench.open({ view: "compare" }, ".overview");
  assert.deepEqual(await bench.texts("section:nth-child(2) td:is(:first-child, :last-child)"), [
    ...["a", "0 of 2 settled", "b", "0 of 0 settled", "c.txt", "0 of 2 settled"],
  ]);
  assert.deepEqual((await bench.texts("section:first-child td")).slice(0, 3), [
    "ana and bo",
    "66.7 LAS",
    "0 of 2 done",
  ]);
  assert.equal((await bench.texts("section:last-child td:first-child")).at(-1), "ROOT");

  await bench.page.click(".overview a:text('c.txt')");
  await bench.page.waitForSelector(".pair");
  await bench.press("b b d");
  assert.deepEqual([bench.read("adjudicated/c.txt"), bench.read("adjudicated/c.ann")], [RULES, linked("Condition")]);
  await bench.press("u u");
  assert.equal(bench.read("adjudicated/c.ann"), EVENT);
});
