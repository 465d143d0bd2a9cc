// An edit does only what was asked.

import assert from "node:assert/strict";
import { sample } from "./harness.js";
import { RULES, scenario, table } from "./scenario.js";

/** @param {string} body */
const rst = (body) =>
  `<rst><header><relations><rel name="cause" type="rst"/><rel name="list" type="multinuc"/></relations></header><body>${body}</body></rst>`;
const THREE = `<segment id="1" parent="4" relname="span">one</segment><segment id="2" parent="3" relname="cause">two</segment>
<segment id="3" parent="5" relname="span">three</segment><group id="4" type="span"/><group id="5" type="span" parent="1" relname="cause"/>`;

scenario(
  "a secondary edge goes without the arc that has the same head",
  { "a.tsv": "1\t0\tROOT\ta\n2\t1|1+\tcause|joint\tb\n" },
  async (bench) => {
    await bench.open({ path: "a.tsv", unit: "2" }, ".unit");
    await bench.press("x");
    assert.equal(bench.rows("a.tsv")[1], "1 cause b");
    await bench.press("u");
    await bench.click("Delete");
    assert.equal(bench.rows("a.tsv")[1], "1+ joint b");
  },
);

scenario("a unit joins a later one as the first nucleus", { "a.rs3": rst(THREE) }, async (bench) => {
  await bench.open({ path: "a.rs3", unit: "2" }, ".unit");
  await bench.press("r 'list' Enter");
  assert.deepEqual(await bench.texts(".unit .labels"), ["ROOT", "cause1", "list2"]);
  assert.deepEqual(bench.read("a.rs3").match(/name="list" type="\w+"/g), ['name="list" type="multinuc"']);
});

for (const text of ["night-flowering plants", "CPUが 熱い"]) {
  scenario(`splitting and merging gives back ${text}`, { "a.tsv": table(`0 ROOT ${text}`) }, async (bench) => {
    await bench.open({ path: "a.tsv" }, ".unit");
    await bench.press("s Enter s Enter s Enter");
    assert.equal(bench.rows("a.tsv").length, 4);
    await bench.page.reload();
    await bench.page.waitForSelector(".unit");
    await bench.press("j m Home m m");
    assert.deepEqual(bench.rows("a.tsv"), [`0 ROOT ${text}`]);
  });
}

const MIXED = { "a.txt": "It rains. We stay.", "b.tsv": table("0 ROOT 雨が降った。", "1 詳細 強い雨だった。") };

scenario("a text's scheme suits its language, and a chosen one is kept", MIXED, async (bench) => {
  await bench.open({ path: "a.txt" }, ".unit");
  assert.equal(await bench.page.getByLabel("Scheme").inputValue(), "scidtb");
  await bench.page.getByLabel("Scheme").selectOption("genia");
  await bench.idle();
  await bench.page.reload();
  assert.equal(await bench.page.getByLabel("Scheme").inputValue(), "genia");
});

scenario("a head that does not exist is not taken for the last", MIXED, async (bench) => {
  await bench.open({ path: "a.txt" }, ".unit");
  await bench.press("a 9 Enter");
  assert.deepEqual(await bench.texts("footer strong, dialog"), ["There is no unit 9"]);
});

const DECLARED = { "a.txt": RULES, "annotation.conf": "[entities]\nPerson\n[relations]\n[events]\n[attributes]\n" };

scenario("conditions are marked by keyboard, and their types are declared", DECLARED, async (bench) => {
  await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
  await bench.press("ArrowDown ArrowDown ArrowRight ArrowRight ArrowRight ArrowRight e");
  await bench.press("ArrowUp Shift+ArrowRight Shift+ArrowRight c");
  const marked = "T1\tEvent 16 21\tclose\nT2\tCondition 3 14\tIf it rains\nR1\tRequires Arg1:T1 Arg2:T2\n";
  assert.equal(bench.read("a.ann"), marked);
  assert.match(bench.read("annotation.conf"), /Person\nEvent\n.*Requires/s);
  assert.match((await bench.texts("footer"))[0], / an event.* to close as its /);

  await bench.select("close");
  await bench.press("c");
  assert.match((await bench.texts("#alert p"))[0], /cannot be linked to its own words/);
  assert.equal(bench.read("a.ann"), marked);
});

const HEADED = {
  "a.txt": "★夜間は\n徐行する。\n",
  "a.ann": "T1\tEvent 5 9\t徐行する\nT2\tTime 1 3\t夜間\nR1\tRequires Arg1:T1 Arg2:T2\n",
  "layout.toml": sample("../grammars/japanese-text.toml").replace("heading = '^(?:", "heading = '^(?:★|"),
};

scenario(
  "the checks of conditions use --layout, and lead to their place",
  HEADED,
  async (bench) => {
    await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
    assert.match((await bench.texts(".checks li"))[0], /is in a heading/);
    await bench.page.click(".checks li");
    assert.equal(await bench.page.evaluate(() => String(getSelection())), "夜間");
  },
  { flags: ["--layout", "layout.toml"] },
);
