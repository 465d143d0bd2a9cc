// Finding one's way in a folder and on the page.

import assert from "node:assert/strict";
import { sample } from "./harness.js";
import { BEES, scenario, table } from "./scenario.js";

scenario("half a screen leaves room for the text", { "a.tsv": BEES }, async (bench) => {
  await bench.page.setViewportSize({ width: 960, height: 800 });
  await bench.open({ path: "a.tsv" }, ".unit");
  const width = async () => (await bench.page.locator("#unit-1 .text").boundingBox())?.width ?? 0;
  assert.ok((await width()) > 380);
  await bench.click("Details");
  assert.ok((await width()) > 600);
  await bench.press("/");
  assert.ok(await bench.page.getByLabel("Filter files").isVisible());
});

scenario("an empty folder says so, and shows files as they arrive or break", {}, async (bench) => {
  await bench.open({}, "text=abstracts is empty");
  bench.write("a.tsv", "1\t0\tROOT\ta\n7\t1\tjoint\tb\n");
  await bench.page.waitForSelector("text=Annotate discourse");
  assert.match((await bench.page.getAttribute("#files .broken", "title")) ?? "", /a.tsv:2.*\nMend/s);
  bench.write("a.tsv", BEES);
  await bench.page.waitForSelector("#files a:not(.broken)");
});

const NUMBERED = Object.fromEntries(["1", "10", "2"].map((name) => [`${name}.tsv`, BEES]));

scenario("the list is in natural order, and can be filtered", NUMBERED, async (bench) => {
  await bench.open({ path: "1.tsv" }, ".unit");
  assert.deepEqual(await bench.texts("#files a"), ["1.tsv", "2.tsv", "10.tsv"]);
  await bench.page.getByLabel("Unfinished only").check();
  await bench.press("d");
  assert.deepEqual(await bench.texts("#files a"), ["2.tsv", "10.tsv"]);
  await bench.press("/ '2x'");
  assert.deepEqual(await bench.texts("#files nav"), ["No file matches."]);
  await bench.press("Backspace");
  await bench.page.click("#files a");
  await bench.page.waitForSelector("h1:text('2.tsv')");
  await bench.press("]");
  assert.deepEqual(await bench.texts("h1"), ["10.tsv"]);
});

const LONG = table("0 ROOT first", ...Array.from({ length: 99 }, (_, index) => `1 joint unit ${index + 2}`));

scenario("undo and a fault lead to their place", { "a.tsv": LONG }, async (bench) => {
  await bench.open({ path: "a.tsv", unit: "80" }, ".unit");
  const place = () =>
    bench.page.$eval(".unit.selected", (row) => [row.id, row.getBoundingClientRect().top < innerHeight]);
  await bench.press("x Home");
  await bench.page.click(".checks .fault");
  assert.deepEqual(await place(), ["unit-80", true]);
  await bench.press("Home u");
  assert.deepEqual(await place(), ["unit-80", true]);
});

scenario("a head's number has the contrast of text", { "a.tsv": BEES }, async (bench) => {
  await bench.open({ path: "a.tsv" }, ".unit");
  const contrast = await bench.page.$eval("#unit-2 .label small", (number) => {
    const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    const paint = (/** @type {string} */ colour, opacity = "1") => {
      Object.assign(pen, { fillStyle: colour, globalAlpha: Number(opacity) }).fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map(
        (own) => ((own / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    paint(getComputedStyle(document.body).backgroundColor);
    const behind = paint(getComputedStyle(number.parentElement ?? number).backgroundColor);
    return behind / paint(getComputedStyle(number).color, getComputedStyle(number).opacity);
  });
  assert.ok(contrast >= 4.5, String(contrast));
});

const TREES = { "a.mrg": sample("sample/trees.mrg"), "b.mrg": "(S (NN rain))\n", "z.mrg": "(S (NN snow)\n" };

scenario("search and rewrite give totals, and show broken files at once", TREES, async (bench) => {
  await bench.open({ view: "explore", tool: "search" }, ".pager");
  const total = (/** @type {string} */ flags) =>
    ["a.mrg", "b.mrg"].reduce((sum, file) => sum + Number(bench.treeform(`grep ${flags} S|NP<__ ${file}`)), 0);
  await bench.page.getByLabel("Pattern").fill("S|NP < __");
  await bench.page.waitForSelector(`text=${total("--count")} matches at ${total("--count --once")} nodes`);
  assert.match((await bench.texts(".error"))[0], /^z.mrg:1/);

  await bench.open({ view: "explore", tool: "rewrite", path: "a.mrg" }, ".pager");
  await bench.press("]");
  await bench.page.getByLabel("Script", { exact: true }).fill("NN=noun\n\nrelabel noun N");
  await bench.page.waitForSelector("text=1 of 1 tree changed");
  assert.equal(await bench.page.locator("svg .marked").count(), 2);
});

scenario("an input method's keys are its own", { "a.txt": "雨が降った。試合は続いた。" }, async (bench) => {
  await bench.open({ path: "a.txt", unit: "2" }, ".unit");
  await bench.press("a Enter");
  const method = await bench.page.context().newCDPSession(bench.page);
  await method.send("Input.imeSetComposition", { text: "詳細", selectionStart: 2, selectionEnd: 2 });
  await method.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await method.send("Input.insertText", { text: "詳細" });
  assert.deepEqual(
    [await bench.page.getByLabel("Relation", { exact: true }).inputValue(), bench.has("a.dep")],
    ["詳細", false],
  );
  await bench.press("Enter");
  assert.match(bench.read("a.dep"), /"relation": "詳細"/);
});
