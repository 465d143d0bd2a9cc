// A server on a scratch folder, and a page of headless Chromium on it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TREEFORM = process.env.TREEFORM ?? join(ROOT, "target/debug/treeform");

/** @param {string} name a file under `corpora` */
export const sample = (name) => readFileSync(join(ROOT, "corpora", name), "utf8");

export function launch() {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Workbench {
  /** Uncaught errors, and requests to anywhere but the server. @type {string[]} */
  mishaps = [];

  /** @param {import("playwright-core").Browser} browser @param {Record<string, string>} files */
  static async start(browser, files) {
    const folder = join(mkdtempSync(join(tmpdir(), "treeform-")), "abstracts");
    mkdirSync(folder);
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const server = spawn(TREEFORM, ["serve", folder, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
    const [address] = await once(server.stdout, "data");
    const context = await browser.newContext({ viewport: { width: 1360, height: 800 } });
    context.setDefaultTimeout(180_000);
    return new Workbench(folder, server, String(address).trim(), await context.newPage());
  }

  /**
   * @param {string} folder
   * @param {import("node:child_process").ChildProcess} server
   * @param {string} address
   * @param {import("playwright-core").Page} page
   */
  constructor(folder, server, address, page) {
    this.folder = folder;
    this.server = server;
    this.address = address;
    this.page = page;
    page.on("pageerror", (error) => this.mishaps.push(String(error.stack)));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(address).origin || this.mishaps.push(request.url()),
    );
  }

  /** @param {Route} route @param {string} selector of something that the view shows */
  async open(route, selector) {
    await this.page.goto(`${this.address}#${new URLSearchParams(Object.entries(route))}`);
    await this.page.waitForSelector(selector);
  }

  /** Presses keys, and types the words in quotes, without waiting for saves between them. @param {string} keys */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await (key.startsWith("'") ? this.page.keyboard.type(key.slice(1, -1)) : this.page.keyboard.press(key));
    }
    await this.idle();
  }

  async idle() {
    await this.page.waitForSelector("#status:not(.busy)", { state: "attached" });
  }

  /** @param {string} name */
  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).first().click();
    await this.idle();
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Runs a command in the folder. @param {string} line */
  treeform(line) {
    return execFileSync(TREEFORM, line.split(" "), { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  async stop() {
    this.server.kill();
    await this.page.context().close();
    rmSync(dirname(this.folder), { recursive: true });
  }
}
