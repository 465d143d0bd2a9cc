// A server on a scratch folder, and a page of headless Chromium on it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TREEFORM = process.env.TREEFORM ?? join(ROOT, "target/debug/treeform");

/** @param {string} name a file under `corpora` */
export const sample = (name) => readFileSync(join(ROOT, "corpora", name), "utf8");

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function launch() {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** @typedef {{ flags?: string[], env?: Record<string, string> }} Options */

/** @param {string} folder @param {string} port @param {Options} options */
async function serve(folder, port, { flags = [], env = {} }) {
  const server = spawn(TREEFORM, ["serve", folder, "--port", port, ...flags], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, XDG_DATA_HOME: join(dirname(folder), "home"), ...env },
  });
  const [address] = await once(server.stdout, "data");
  return { server, address: String(address).trim() };
}

export class Workbench {
  /** Uncaught errors, and requests to anywhere but the server. @type {string[]} */
  mishaps = [];

  /** @param {import("playwright-core").Browser} browser @param {Record<string, string>} files @param {Options} options */
  static async start(browser, files, options = {}) {
    const folder = join(mkdtempSync(join(tmpdir(), "treeform-")), "abstracts");
    mkdirSync(folder);
    for (const [name, text] of Object.entries(files)) write(join(folder, name), text);
    const { server, address } = await serve(folder, "0", options);
    const context = await browser.newContext({ viewport: { width: 1360, height: 800 } });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 180_000));
    return new Workbench(folder, server, address, await context.newPage());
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
    page.on("dialog", (dialog) => dialog.accept());
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(address).origin || this.mishaps.push(request.url()),
    );
  }

  async secondTab() {
    const other = new Workbench(this.folder, this.server, this.address, await this.page.context().newPage());
    other.mishaps = this.mishaps;
    return other;
  }

  async stopServer() {
    this.server.kill();
    await once(this.server, "exit");
  }

  async restartServer() {
    this.server = (await serve(this.folder, new URL(this.address).port, {})).server;
  }

  /** From now on, requests that change a file are delayed or fail. @param {{ delay?: number, fails?: boolean }} trouble */
  async disturb(trouble) {
    const isNew = !this.trouble;
    this.trouble = trouble;
    if (!isNew) return;
    await this.page.route("**/api?*", async (route) => {
      const { delay = 0, fails } = (route.request().postDataJSON().action && this.trouble) || {};
      await new Promise((resolve) => setTimeout(resolve, delay));
      await (fails ? route.abort() : route.continue());
    });
  }

  /** @param {Route} route @param {string} selector of something that the view shows */
  async open(route, selector) {
    const hash = `#${new URLSearchParams(Object.entries(route))}`;
    if (this.page.url().startsWith(this.address)) {
      await this.page.evaluate((hash) => {
        history.pushState(null, "", hash);
        dispatchEvent(new HashChangeEvent("hashchange"));
      }, hash);
      await this.idle();
    } else await this.page.goto(this.address + hash);
    await this.page.waitForSelector(selector);
  }

  /** Presses keys, and types the words in quotes, without waiting for saves. @param {string} keys */
  async typeAhead(keys) {
    for (const key of keys.split(" ")) {
      await (key.startsWith("'") ? this.page.keyboard.type(key.slice(1, -1)) : this.page.keyboard.press(key));
    }
  }

  /** @param {string} keys */
  async press(keys) {
    await this.typeAhead(keys);
    await this.idle();
  }

  /** Selects some words of a text, wherever its marks cut them. @param {string} words */
  select(words) {
    return this.page.evaluate((words) => {
      const pieces = [...document.querySelectorAll(".prose span")].map((span) => /** @type {Text} */ (span.firstChild));
      const place = (/** @type {number} */ offset, index = 0) => {
        while (offset > pieces[index].length) offset -= pieces[index++].length;
        return /** @type {const} */ ([pieces[index], offset]);
      };
      const start = document.querySelector(".prose")?.textContent?.indexOf(words) ?? 0;
      getSelection()?.setBaseAndExtent(...place(start), ...place(start + words.length));
    }, words);
  }

  async idle() {
    await this.page.waitForFunction(() => !document.querySelector("#status.busy"), null, { polling: 5 });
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

  /** @param {string} name */
  has(name) {
    return existsSync(join(this.folder, name));
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    write(join(this.folder, name), text);
  }

  /** A table's rows, each as its head, relation and text. @param {string} name */
  rows(name) {
    const lines = this.read(name).split("\n");
    return lines.filter((line) => /^\d/.test(line)).map((line) => line.split("\t").slice(1, 4).join(" "));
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
