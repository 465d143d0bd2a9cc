// Each view, as a user works in it.

import assert from "node:assert/strict";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sample } from "./harness.js";
import { BEES, RULES, scenario } from "./scenario.js";

const RAIN = {
  "rain.txt": "We stayed in because it rained. The others left.\n",
  "gold/rain.tsv": "1\t0\tROOT\tWe stayed in\n2\t1\tcause\tbecause it rained.\n3\t1\tcontrast\tThe others left.\n",
  "gold/bees.tsv": BEES,
};

scenario("raw text is annotated by keyboard alone, and scored", RAIN, async (bench) => {
  await bench.open({}, ".placeholder");
  await bench.press("/ 'rain.txt' Enter");
  await bench.page.waitForSelector(".unit");
  assert.deepEqual(await bench.texts(".checks li"), ["1unattached", "2unattached"]);
  await bench.press(
    "s ArrowRight ArrowRight Enter a Enter 'cause' Enter j a 1 Enter 'joint' Enter r 'contr' Enter Home 0",
  );
  assert.deepEqual(await bench.texts(".checks .badge"), ["No faults"]);
  const scores = () => JSON.parse(bench.treeform("eval discourse gold/rain.tsv rain.dep --json"));
  assert.equal(scores().las, 100);

  await bench.press("a 3 Enter 'joint' Enter");
  assert.match((await bench.texts(".checks li"))[0], /cycle through units 1, 3/);
  await bench.press("Control+z m j x");
  assert.deepEqual(await bench.texts(".unit .labels"), ["ROOT", "no head"]);
  await bench.press("u u u Shift+U");
  assert.equal(scores().las, 100);
  await bench.press("d");
  await bench.page.reload();
  await bench.page.waitForSelector(".unit");
  assert.deepEqual(await bench.texts("#files .done"), ["rain.dep"]);
});

scenario("an arc is drawn with the pointer, beside its relation's guide", { "a.tsv": BEES }, async (bench) => {
  await bench.open({ path: "a.tsv" }, "blockquote, .guide");
  await bench.page.dragAndDrop("#unit-8 .number", "#unit-5 .text");
  await bench.page.keyboard.type("contrast");
  await bench.page.waitForSelector("dialog .markers");
  assert.match((await bench.texts("dialog blockquote"))[0], /but little is known/);
  await bench.page.getByRole("option", { name: "contrast", exact: true }).click();
  await bench.idle();
  assert.match(bench.read("a.tsv"), /^8\t5\tcontrast\t/m);

  // A merge that is slow to be saved renumbers the units, so the pointer waits for it.
  await bench.page.route("**/api?*", () => {});
  await bench.page.keyboard.press("m");
  await bench.page.waitForFunction(
    () => getComputedStyle(document.querySelector(".unit") ?? document.body).pointerEvents === "none",
  );
});

scenario(
  "the parser drafts an abstract, and marks its doubts",
  { "moths.txt": sample("workbench/moths.txt") },
  async (bench) => {
    await bench.open({ path: "moths.txt" }, ".unit");
    await bench.click("Parser’s draft");
    assert.deepEqual(await bench.texts("#alert p"), []);
    assert.ok((await bench.texts(".unit")).length > 6);
    assert.equal(JSON.parse(bench.treeform("eval discourse moths.dep moths.dep --json")).las, 100);
    const nDoubts = (await bench.texts(".unit .doubtful")).length;
    await bench.page.reload();
    await bench.page.waitForSelector(".unit");
    await bench.press("n y");
    assert.equal((await bench.texts(".unit .doubtful")).length, nDoubts - 1);
  },
);

scenario("a second tab's change and a failed save are shown", { "a.tsv": BEES }, async (bench) => {
  await bench.open({ path: "a.tsv" }, ".unit");
  const other = await bench.secondTab();
  await other.open({ path: "a.tsv", unit: "2" }, ".unit");
  await other.press("r 'joint' Enter");
  await bench.press("x");
  assert.match((await bench.texts("#alert p"))[0], /Not saved: a.tsv was changed/);
  assert.match(bench.read("a.tsv"), /1\t3\tbg-general.*\n2\t1\tjoint/);
  await bench.click("Overwrite it with mine");
  assert.match(bench.read("a.tsv"), /1\t_\t_.*\n2\t1\tcontrast/);

  writeFileSync(join(bench.folder, "a.tsv"), BEES.replace("Bees", "Ants"));
  await bench.press("0");
  await bench.click("Load that version");
  assert.match((await bench.texts(".unit .text"))[0], /^Ants/);

  chmodSync(join(bench.folder, "a.tsv"), 0o444);
  await bench.press("x");
  assert.deepEqual(await bench.texts("#status, #alert p"), [
    "Not saved",
    "Not saved: cannot write a.tsv: it is read-only",
  ]);
  chmodSync(join(bench.folder, "a.tsv"), 0o644);
  await bench.click("Try again");
  assert.match(bench.read("a.tsv"), /1\t_\t_\tAnts/);
  bench.server.kill();
  await bench.press("u");
  assert.match((await bench.texts("#alert p"))[0], /Not saved: the server does not answer/);
});

const ANNOTATORS = Object.fromEntries(
  ["first", "second"].map((name) => [`${name}/bees.tsv`, sample(`discourse/annotators/${name}/bees.tsv`)]),
);
const PARTS = { "ana/dev/1.tsv": RAIN["gold/rain.tsv"], "ana/train/1.tsv": BEES, "bo/train/1.tsv": BEES };

scenario("the second annotation is looked for in the same part of the corpus", PARTS, async (bench) => {
  await bench.open({ view: "compare", path: "bo/train/1.tsv" }, "select");
  assert.equal(await bench.page.getByLabel("Second annotation").inputValue(), "ana/train/1.tsv");
});

scenario("two annotators are compared and adjudicated", ANNOTATORS, async (bench) => {
  await bench.open({ view: "compare", path: "first/bees.tsv" }, ".pair");
  const score = (/** @type {string} */ other) =>
    JSON.parse(bench.treeform(`eval discourse first/bees.tsv ${other} --json`));
  const { uas, las } = score("second/bees.tsv");
  assert.deepEqual((await bench.texts(".scores b")).slice(0, 2), [uas.toFixed(1), las.toFixed(1)]);
  assert.equal((await bench.texts(".pair.differs")).length, Math.round(11 * (1 - las / 100)));
  await bench.page.getByTitle("Take B").first().click();
  await bench.idle();
  await bench.click("Take A for the rest");
  assert.equal(Math.round((11 * score("adjudicated/bees.tsv").las) / 100), 10);
  await bench.press("a");
  assert.equal(score("adjudicated/bees.tsv").las, 100);
  for (const [name, text] of Object.entries(ANNOTATORS)) assert.equal(bench.read(name), text);
});

scenario(
  "conditions keep their offsets among emoji and Japanese",
  { "a.txt": "👩‍🚒𠮷田\r\n🌙夜は、徐行する。" },
  async (bench) => {
    await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
    await bench.select("徐行する");
    await bench.press("e");
    await bench.select("🌙夜は");
    await bench.click("time");
    assert.equal(
      bench.read("a.ann"),
      "T1\tEvent 11 15\t徐行する\nT2\tTime 7 10\t🌙夜は\nR1\tRequires Arg1:T1 Arg2:T2\n",
    );
    assert.deepEqual(await bench.texts(".prose .time, .prose .event"), ["🌙夜は", "徐行する"]);
    assert.match(bench.treeform("conditions check ."), /links: 1, problems: 0/);
    await bench.press("u u");
    assert.equal(bench.read("a.ann"), "");

    writeFileSync(join(bench.folder, "a.txt"), "今は、止まる。");
    await bench.press("Shift+U");
    assert.deepEqual(await bench.texts("#alert button"), ["Load that version"]);
  },
);

scenario("the detector's suggestions are accepted and rejected", { "a.txt": RULES }, async (bench) => {
  await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
  await bench.press("s");
  await bench.page.locator(".suggestion", { hasText: "When the bell" }).getByText("Reject").click();
  await bench.page.locator(".suggestion", { hasText: "If it rains" }).getByText("Accept").click();
  await bench.idle();
  assert.match(bench.read("a.ann"), /^T1\tEvent 16 21\tclose\nT2\tCondition 3 14\tIf it rains\nR1\t[^\n]*\n$/);
  assert.deepEqual(await bench.texts(".suggestion"), []);
});

scenario("a typed sentence shows its derivation and its gap", {}, async (bench) => {
  await bench.open({ view: "explore" }, ".results[aria-busy=false]");
  await bench.page.getByLabel("Sentence").fill("We liked the book that she wrote.");
  await bench.page.waitForSelector("text=/book is the object of wrote · relative/");
  assert.equal(await bench.page.locator("svg").count(), 4);
  assert.ok((await bench.page.locator("svg .line.accent.dashed").count()) > 0);
});

scenario("a treebank is searched and rewritten", { "trees.mrg": sample("sample/trees.mrg") }, async (bench) => {
  await bench.open({ view: "explore", tool: "search" }, ".pager");
  await bench.page.getByLabel("Pattern").fill("VP < VBD");
  const nMatches = Number(bench.treeform("grep --count VP<VBD trees.mrg"));
  await bench.page.waitForSelector(`text=${nMatches} matches`);
  assert.equal(await bench.page.locator("svg .marked").count(), 10);
  await bench.click("Next");
  await bench.page.waitForSelector(`text=11–${Math.min(20, nMatches)}`);

  await bench.page.getByRole("link", { name: "rewrite" }).click();
  await bench.page.getByLabel("Script", { exact: true }).fill("VBD=verb\n\nrelabel verb PAST");
  await bench.page.waitForSelector("svg >> text=PAST");
  const [before, after] = await bench.texts("article figure");
  assert.deepEqual(
    [/VBD/.test(before), /PAST/.test(before), /VBD/.test(after), /PAST/.test(after)],
    [true, false, false, true],
  );
  await bench.page.getByLabel("Script", { exact: true }).fill("VBD=verb\n\nrelabel other PAST");
  await bench.page.waitForSelector(".error >> text=other");
});

const MARKUP = "<img/src=x><script>&amp;";
const MARKED_UP = {
  "<b>.tsv": `1\t0\tROOT\t${MARKUP}\n2\t1\t<img>\t${MARKUP}\n`,
  "b.tsv": `1\t0\tROOT\t${MARKUP}\n2\t1\tjoint\t${MARKUP}\n`,
  "c.txt": MARKUP,
  "d.mrg": `(NP (NN ${MARKUP}) (SBAR (WHNP </text>)))`,
};

scenario("text from files stays text", MARKED_UP, async (bench) => {
  /** @type {[Route, string][]} */
  const places = [
    [{ view: "discourse", path: "<b>.tsv" }, ".unit .text"],
    [{ view: "compare", path: "<b>.tsv", other: "b.tsv" }, ".pair .text"],
    [{ view: "conditions", path: "c.txt" }, ".prose"],
    [{ view: "explore", tool: "search" }, "svg"],
  ];
  for (const [route, selector] of places) {
    await bench.open(route, selector);
    assert.ok((await bench.texts(selector))[0].includes(MARKUP), selector);
    assert.equal(await bench.page.locator("main :is(img, script), #files b").count(), 0);
  }
});
