// A test on a folder of its own, in the one browser that all tests share.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, sample, Workbench } from "./harness.js";

export const BEES = sample("discourse/bees.tsv");
export const RULES = "😀\n\nIf it rains, close the window.\n\nWhen the bell rings, leave the room.\n";

const browser = await launch();
after(() => browser.close());

/**
 * @param {string} name
 * @param {Record<string, string>} files
 * @param {(bench: Workbench) => Promise<void>} work
 * @param {import("./harness.js").Options} [options]
 */
export function scenario(name, files, work, options) {
  test(name, async () => {
    const bench = await Workbench.start(browser, files, options);
    await work(bench).finally(() => bench.stop());
    assert.deepEqual(bench.mishaps, []);
  });
}

/** A `tsv` file, from rows of a head, a relation and a text. @param {string[]} rows */
export const table = (...rows) =>
  rows.map((row, index) => `${index + 1}\t${row.replace(" ", "\t").replace(" ", "\t")}\n`).join("");
