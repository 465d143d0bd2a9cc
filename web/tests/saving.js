// What the page shows, what is on disk and what Undo does follow from one history.

import assert from "node:assert/strict";
import { sample } from "./harness.js";
import { BEES, RULES, scenario, table } from "./scenario.js";

const ROWS = ["0 ROOT one", "1 joint two", "1 joint three", "1 joint four"];
const FOUR = { "a.tsv": table(...ROWS) };
const SCIDTB = { flags: ["--scheme", "scidtb"] };
const JAPANESE = "雨が降った。試合は続いた。観客は帰った。選手は疲れた。";

scenario(
  "overwriting after an undo saves this tab's version",
  FOUR,
  async (bench) => {
    const other = await bench.secondTab();
    await bench.open({ path: "a.tsv" }, ".unit");
    await bench.press("j r 'cause' Enter j r 'result' Enter");
    await other.open({ path: "a.tsv", unit: "4" }, ".unit");
    await other.press("r 'contrast' Enter");
    await bench.press("Control+z");
    await bench.click("Overwrite it with mine");
    assert.deepEqual(bench.rows("a.tsv"), ROWS.with(1, "1 cause two"));
    await bench.press("Control+y");
    assert.deepEqual(bench.rows("a.tsv"), ROWS.with(1, "1 cause two").with(2, "1 result three"));
  },
  SCIDTB,
);

scenario(
  "changes wait for a stopped server, and are all saved after its restart",
  FOUR,
  async (bench) => {
    await bench.open({ path: "a.tsv" }, ".unit");
    await bench.stopServer();
    for (const keys of ["j r 'cause' Enter", "Control+z", "d", "Control+y", "j r 'result' Enter"]) {
      await bench.press(keys);
      assert.deepEqual(await bench.texts("#status.bad"), ["Not saved"], keys);
    }
    await bench.restartServer();
    await bench.click("Try again");
    assert.deepEqual(bench.rows("a.tsv"), ROWS.with(1, "1 cause two").with(2, "1 result three"));
    assert.deepEqual(await bench.texts("#status.good, #files .done"), ["Saved", "a.tsv"]);
  },
  SCIDTB,
);

scenario("an edit behind a failed merge lands on the unit that was shown", FOUR, async (bench) => {
  await bench.open({ path: "a.tsv", unit: "2" }, ".unit");
  await bench.disturb({ fails: true });
  await bench.press("m");
  await bench.press("End x");
  await bench.disturb({});
  await bench.click("Try again");
  assert.deepEqual(bench.rows("a.tsv"), ["0 ROOT one", "1 joint two three", "_ _ four"]);
});

scenario("a key behind ] reaches the next file", { "a.txt": JAPANESE, "b.tsv": BEES }, async (bench) => {
  await bench.open({ path: "a.txt", unit: "2" }, ".unit");
  await bench.disturb({ delay: 300 });
  await bench.press("p ] 0");
  const heads = JSON.parse(bench.read("a.dep")).root.map((/** @type {{ parent: number }} */ unit) => unit.parent);
  assert.equal(heads.filter((/** @type {number} */ head) => head === 0).length, 1);
  assert.match(bench.rows("b.tsv")[0], /^0 ROOT/);
});

scenario("keys typed during a slow save keep their meaning", { "a.tsv": BEES }, async (bench) => {
  await bench.open({ path: "a.tsv", unit: "5" }, ".unit");
  await bench.disturb({ delay: 400 });
  await bench.press("x a 1 Backspace 2 Enter 'causx' Backspace 'e' Enter");
  assert.match(bench.rows("a.tsv")[4], /^2 cause /);
});

scenario("a double click does one thing", { "a.tsv": BEES, "b.txt": RULES }, async (bench) => {
  await bench.open({ path: "a.tsv" }, ".unit");
  await bench.page.dblclick("#unit-8 .label");
  await bench.idle();
  assert.deepEqual([bench.read("a.tsv"), await bench.page.locator("dialog[open]").count()], [BEES, 1]);
  await bench.press("Escape");

  await bench.open({ view: "conditions", path: "b.txt" }, ".prose");
  await bench.press("s");
  const slowly = async (/** @type {string} */ name) => {
    await bench.page.getByRole("button", { name }).first().hover();
    for (const clickCount of [1, 2]) {
      await bench.page.mouse.down({ clickCount });
      await bench.page.mouse.up({ clickCount });
      await bench.idle();
    }
    return bench.read("b.ann").match(/\tEvent /g)?.length;
  };
  assert.equal(await slowly("Accept"), 1);
  await bench.click("Accept");
  await bench.page
    .getByTitle("Remove this event")
    .first()
    .evaluate((own) => own.setAttribute("aria-label", "First"));
  assert.equal(await slowly("First"), 1);
});

scenario(
  "undo takes back a confirmation, and a merge leaves other doubts",
  { "moths.txt": sample("workbench/moths.txt") },
  async (bench) => {
    await bench.open({ path: "moths.txt" }, ".unit");
    await bench.press("p");
    const doubtful = () => bench.texts(".unit:has(.doubtful) .text");
    const [doubts, draft] = [await doubtful(), bench.read("moths.dep")];
    assert.ok(doubts.length > 0);
    await bench.press("n y");
    assert.equal((await doubtful()).length, doubts.length - 1);
    await bench.press("u");
    assert.deepEqual([await doubtful(), bench.read("moths.dep")], [doubts, draft]);

    await bench.press("h m");
    const left = await bench.texts(".unit .text");
    assert.deepEqual(
      await doubtful(),
      doubts.filter((text) => left.includes(text)),
    );
  },
);

scenario("an event that is gone takes no link", { "a.txt": RULES }, async (bench) => {
  await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
  for (const removal of ["u", "x"]) {
    await bench.select("close");
    await bench.press(`e ${removal}`);
    await bench.select("If it rains");
    await bench.press("c");
    assert.equal(bench.read("a.ann"), "");
  }
});

scenario("suggestions end with the text that they were made for", { "a.txt": RULES }, async (bench) => {
  await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
  await bench.press("s");
  bench.write("a.txt", `Rules\n\n${RULES}`);
  await bench.press("y");
  await bench.click("Load that version");
  await bench.press("y");
  assert.deepEqual([bench.has("a.ann"), await bench.texts(".suggestion")], [false, []]);
});

scenario("a rejection lasts, and can be undone", { "a.txt": RULES }, async (bench) => {
  await bench.open({ view: "conditions", path: "a.txt" }, ".prose");
  const nOffered = async (/** @type {string} */ keys) => {
    await bench.press(keys);
    return (await bench.texts(".suggestion")).length;
  };
  const nAll = await nOffered("s");
  assert.deepEqual([await nOffered("n"), await nOffered("u"), await nOffered("n s")], [nAll - 1, nAll, nAll - 1]);
  await bench.page.reload();
  await bench.page.waitForSelector(".prose");
  assert.equal(await nOffered("s"), nAll - 1);
});

scenario(
  "a text that changes before its first edit is loaded again",
  { "a.txt": "It rains. We stay." },
  async (bench) => {
    await bench.open({ path: "a.txt" }, ".unit");
    bench.write("a.txt", "Look. It rains. We stay.");
    await bench.press("0");
    await bench.click("Load that version");
    assert.deepEqual(
      [bench.has("a.dep"), await bench.texts(".unit .text")],
      [false, ["Look.", "It rains.", "We stay."]],
    );
  },
);
