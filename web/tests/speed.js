// Times opening a folder of 2,000 documents, and edits of a 200-unit document, from the key to the next frame.
// Usage: node web/tests/speed.js [FILE], on Linux. FILE is a document to edit in place of the generated one.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { launch, sample, Workbench } from "./harness.js";

const RUNS = 11;
const bees = sample("discourse/bees.tsv");
const texts = bees
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t")[3]);
const entry = (/** @type {unknown} */ _, /** @type {number} */ id) =>
  // Each unit depends on the one whose number lacks its lowest bit, which gives arcs of every length.
  ({
    id,
    parent: id < 2 ? id - 1 : id & (id - 1) || 1,
    text: texts[id % texts.length],
    relation: id > 1 ? "joint" : "ROOT",
  });
const [own] = process.argv.slice(2);
const long = own ? basename(own) : "long.dep";
const files = Object.fromEntries(Array.from({ length: 1999 }, (_, index) => [`set/${index}.tsv`, bees]));
files[long] = own ? readFileSync(own, "utf8") : JSON.stringify({ root: Array.from({ length: 201 }, entry) });

const browser = await launch();
const bench = await Workbench.start(browser, files);
const tools = await bench.page.context().newCDPSession(bench.page);
await tools.send("Performance.enable", { timeDomain: "threadTicks" });

/** CPU milliseconds of the page's main thread since the page was loaded. */
async function pageTime() {
  const { metrics } = await tools.send("Performance.getMetrics");
  return 1000 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? 0);
}

/** CPU milliseconds of the server's threads. */
function serverTime() {
  const threads = `/proc/${bench.server.pid}/task`;
  const nanoseconds = (/** @type {string} */ id) =>
    Number.parseInt(readFileSync(`${threads}/${id}/schedstat`, "utf8"), 10);
  return readdirSync(threads).reduce((sum, id) => sum + nanoseconds(id) / 1e6, 0);
}

/** @param {string} name @param {(run: number) => Promise<number>} work which returns its time by the page's clock */
async function measure(name, work, reloads = false) {
  const rows = [];
  for (let run = 0; run < RUNS; run++) {
    const [page, server] = [await pageTime(), serverTime()];
    rows.push([await work(run), (await pageTime()) - (reloads ? 0 : page), serverTime() - server]);
  }
  const median = (/** @type {number} */ column, /** @type {number[][]} */ all) =>
    all
      .map((row) => row[column])
      .sort((a, b) => a - b)
      [RUNS >> 1].toFixed(0);
  console.log(
    `${name}: ${median(0, rows)} ms; CPU of the page ${median(1, rows)} ms, of the server ${median(2, rows)} ms`,
  );
}

/** Sends keys, waits for the selector and then for a frame. @param {string[]} keys @param {string} selector */
const untilShown = (keys, selector) =>
  bench.page.evaluate(
    async ({ keys, selector }) => {
      const start = keys.length ? performance.now() : 0;
      for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await new Promise((resolve) => {
        const look = () => document.querySelector(selector) && resolve(null);
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
        look();
      });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - start;
    },
    { keys, selector },
  );

await bench.open({}, "#files a");
await measure(
  "open 2,000 documents",
  async () => {
    await bench.page.reload({ waitUntil: "domcontentloaded" });
    return untilShown([], "#files a");
  },
  true,
);
await bench.open({ path: long, unit: "2" }, ".unit");
await bench.page.waitForSelector("blockquote", { timeout: 600_000 });
console.log(`${long}: ${(await bench.texts(".unit")).length} units`);
await measure("detach, undo", (run) => untilShown([run % 2 ? "u" : "x"], "#status.good"));
await measure("split, merge", (run) => untilShown(run % 2 ? ["k", "m"] : ["s", "Enter"], "#status.good"));
await bench.stop();
await browser.close();
