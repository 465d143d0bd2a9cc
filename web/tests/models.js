// What the page says when a model or a dictionary cannot be had.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { scenario } from "./scenario.js";

/** It stands in for the hub, and serves the encoder that the earlier tests have fetched. */
let isHubUp = false;
const hub = createServer((request, response) => {
  const [, owner, name, , revision, file] = (request.url ?? "").split("/");
  if (!isHubUp) return response.writeHead(404).end();
  const cache = process.env.HF_HUB_CACHE ?? join(process.env.HF_HOME ?? join(homedir(), ".cache/huggingface"), "hub");
  response.end(readFileSync(join(cache, `models--${owner}--${name}`, "snapshots", revision, file)));
}).listen(0, "127.0.0.1");
await once(hub, "listening");
const downloads = mkdtempSync(join(tmpdir(), "treeform-"));
after(() => {
  hub.close();
  rmSync(downloads, { recursive: true });
});
const { port } = /** @type {import("node:net").AddressInfo} */ (hub.address());
const env = { HF_ENDPOINT: `http://127.0.0.1:${port}`, HF_HUB_CACHE: downloads };

scenario(
  "a failed download blocks no edit, and can be tried again",
  { "a.txt": "It rains. We stay." },
  async (bench) => {
    await bench.open({ path: "a.txt" }, ".unit");
    await bench.press("p");
    assert.match((await bench.texts("#alert p"))[0], /download/);
    await bench.press("0");
    assert.deepEqual(await bench.texts("#status, #alert p"), ["Saved"]);
    await bench.press("p");
    isHubUp = true;
    await bench.click("Try again");
    assert.deepEqual(await bench.texts("#status, .label.missing"), ["Saved"]);
  },
  { env },
);

scenario(
  "a missing dictionary is named",
  { "a.txt": "雨が降ったら、窓を閉める。" },
  async (bench) => {
    for (const [view, key] of [
      ["discourse", "p"],
      ["conditions", "s"],
    ]) {
      await bench.open({ view, path: "a.txt" }, ".unit, .prose");
      await bench.press(key);
      assert.match((await bench.texts("#alert p"))[0], /no-dictionary/);
    }
  },
  { flags: ["--dictionary", "no-dictionary"] },
);
