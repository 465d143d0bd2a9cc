// The browser is started on a private file, so that the key is in no process's arguments.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { chmodSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { TREEFORM } from "./harness.js";
import { BEES, scenario } from "./scenario.js";

const FILES = { "a.tsv": BEES, ".bin/xdg-open": '#!/bin/sh\necho "$@" > .part && mv .part .opened\n' };

scenario("the key reaches the browser through a private file", FILES, async (bench) => {
  const tools = join(bench.folder, ".bin");
  chmodSync(join(tools, "xdg-open"), 0o755);
  const env = {
    ...process.env,
    PATH: tools + delimiter + process.env.PATH,
    XDG_DATA_HOME: join(bench.folder, ".home"),
  };
  // A browser is opened only from a terminal, which `script` provides.
  const terminal = spawn("script", ["-qc", `exec '${TREEFORM}' serve --port 0`, "/dev/null"], {
    cwd: bench.folder,
    env,
  });
  try {
    for (let n = 0; n < 600 && !bench.has(".opened"); n++) await setTimeout(100);
    const entrance = bench.read(".opened").trim();
    assert.deepEqual([entrance.includes("key="), statSync(entrance).mode & 0o77], [false, 0]);
    const page = await bench.page.context().newPage();
    await page.goto(pathToFileURL(entrance).href);
    await page.waitForSelector("#files >> text=a.tsv");
  } finally {
    terminal.kill("SIGKILL");
  }
});
