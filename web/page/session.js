// Editing one file: changes are saved one after another, and can be undone.

import { ask, clearWarning, Failure, showStatus, warn } from "./api.js";
import { button } from "./dom.js";

const MAX_UNDO = 500;
const CHANGED_ELSEWHERE = 409;
const TEXT_CHANGED = 412;
const WOULD_LOSE = 428;

/** While changes are on their way: whether they are all saved in the end. @type {Promise<boolean> | undefined} */
export let saving;
addEventListener("beforeunload", (event) => saving && event.preventDefault());

/** @typedef {{ kind: string, [detail: string]: unknown }} Action */

/** @template {"discourse" | "compare" | "conditions"} Command */
export class Session {
  /** @type {string[]} */ #past = [];
  /** @type {string[]} */ #future = [];
  /** @type {(state: Answers[Command]) => void} */
  onchange = () => {};

  /** @param {Command} command @param {Record<string, unknown>} target @param {Answers[Command]} state */
  constructor(command, target, state) {
    this.command = command;
    this.target = target;
    this.state = state;
  }

  /** @type {Keys} */
  keys = {
    u: () => this.undo(),
    U: () => this.redo(),
    "^z": () => this.undo(),
    "^Z": () => this.redo(),
    "^y": () => this.redo(),
  };

  buttons() {
    return [
      button("Undo", () => this.undo(), { title: "Ctrl+Z", disabled: !this.#past.length }),
      button("Redo", () => this.redo(), { title: "Ctrl+Shift+Z", disabled: !this.#future.length }),
    ];
  }

  /** @param {Action} action @param {string} doing */
  act(action, doing = "Saving…") {
    this.#enqueue((onLoss) => this.#change(action, onLoss), doing);
  }

  undo() {
    this.#enqueue(() => this.#travel(this.#past, this.#future));
  }

  redo() {
    this.#enqueue(() => this.#travel(this.#future, this.#past));
  }

  /** Reads the file again. The history holds only as long as nobody else has changed it. */
  reload() {
    this.#enqueue(async () => {
      const state = await ask(this.command, this.target);
      if (state.version !== this.state.version) [this.#past, this.#future] = [[], []];
      this.state = state;
    });
  }

  /** @param {Action} action @param {string} [onLoss] */
  async #send(action, onLoss) {
    const before = this.state;
    this.state = await ask(this.command, { ...this.target, version: before.version, action, on_loss: onLoss });
    return before;
  }

  /** @param {Action} action @param {string} [onLoss] */
  async #change(action, onLoss) {
    const before = await this.#send(action, onLoss);
    if (before.path !== this.state.path) [this.#past, this.#future] = [[], []];
    else if (before.snapshot !== this.state.snapshot) {
      [this.#past, this.#future] = [[...this.#past.slice(1 - MAX_UNDO), before.snapshot], []];
    }
  }

  /** @param {string[]} from @param {string[]} to */
  async #travel(from, to) {
    if (!from.length) return;
    to.push((await this.#send({ kind: "restore", snapshot: from.at(-1) })).snapshot);
    from.pop();
  }

  /** Undo brings the other version back. */
  async #overwrite() {
    const { snapshot } = this.state;
    this.state = await ask(this.command, this.target);
    await this.#change({ kind: "restore", snapshot });
  }

  /** @param {(onLoss?: string) => Promise<void>} step */
  #enqueue(step, doing = "Saving…") {
    const attempt = async () => {
      try {
        await step();
        clearWarning();
        this.onchange(this.state);
        return true;
      } catch (error) {
        warn("Not saved:", error, this.#remedies(error, step));
        return false;
      }
    };
    showStatus(doing, "busy");
    // What was asked behind a failed change may depend on it.
    /** @type {Promise<boolean>} */
    const own = (saving?.then((isSaved) => isSaved && attempt()) ?? attempt()).then((isSaved) => {
      if (saving !== own) return isSaved;
      saving = undefined;
      if (isSaved) showStatus(this.state.version ? "Saved" : "", "good");
      else showStatus("Not saved", "bad");
      return isSaved;
    });
    saving = own;
  }

  /** @param {unknown} error @param {(onLoss?: string) => Promise<void>} step @returns {Keys} */
  #remedies(error, step) {
    const status = error instanceof Failure && error.status;
    if (status === CHANGED_ELSEWHERE) {
      return {
        "Load that version": () => this.reload(),
        "Overwrite it with mine": () => this.#enqueue(() => this.#overwrite().then(() => step())),
      };
    }
    if (status === TEXT_CHANGED) return { "Load that version": () => this.reload() };
    if (status !== WOULD_LOSE) return { "Try again": () => this.#enqueue(step) };
    const copy = { "Go on in a copy that can": () => this.#enqueue(() => step("copy")) };
    return { ...(this.command === "discourse" && copy), "Save without": () => this.#enqueue(() => step("accept")) };
  }
}
