// Editing one file. All that the user does is a step in one queue, and leaves it only by being saved or discarded.

import { ask, Failure } from "./api.js";
import { button, count } from "./dom.js";
import { alertFor, clearWarning, during, endAlert, say, warn, work } from "./status.js";

const MAX_UNDO = 500;
const REFUSED = 400;
const CHANGED_ELSEWHERE = 409;
const SOURCE_CHANGED = 412;
const WOULD_LOSE = 428;

/**
 * @typedef {object} Step
 * @property {(onLoss?: string) => Promise<void>} run
 * @property {string} [doing] what the status says
 * @property {boolean} [keepsPlaces] whether keys mean the same before and after it
 * @property {string} [onLoss]
 */
/** A state to go back to, and the action that led away from it. @typedef {{ snapshot: string, action: Action }} Past */

/** Those with steps in their queues, whose views may be closed. @type {Set<Session<any>>} */
const unfinished = new Set();
addEventListener("beforeunload", (event) => unfinished.size && event.preventDefault());

/** For a step whose object is gone by the time that its turn comes. @param {string} what @returns {never} */
export function gone(what) {
  throw new Failure(`an earlier change took away ${what}`, REFUSED);
}

/** @template {EditingCommand} Command */
export class Session {
  /** @type {Step[]} */ #steps = [];
  /** @type {Past[]} */ #past = [];
  /** @type {Past[]} */ #future = [];
  #isRunning = false;
  /** Called after each step, with the action that was made, undone or redone. @type {(action?: Action, isTravel?: boolean) => void} */
  onchange = () => {};

  /**
   * @template {EditingCommand} Command
   * @param {Command} command @param {Target} target @returns {Promise<Session<Command>>}
   */
  static async open(command, target) {
    const name = (/** @type {Target} */ own) => JSON.stringify([own.path, own.paths, own.document]);
    const same = [...unfinished].find((other) => other.command === command && name(other.target) === name(target));
    return same ?? new Session(command, target, await ask(command, target));
  }

  /** @param {Command} command @param {Target} target @param {Answers[Command]} state as the file has it */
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
      button("Undo", () => this.undo(), { title: "Ctrl+Z", className: "repeats", disabled: !this.#past.length }),
      button("Redo", () => this.redo(), {
        title: "Ctrl+Shift+Z",
        className: "repeats",
        disabled: !this.#future.length,
      }),
    ];
  }

  /**
   * @param {(state: Answers[Command]) => Action} intent It is put into numbers when its turn comes, since the steps
   * before it may renumber.
   * @param {Omit<Step, "run">} options
   */
  act(intent, options = {}) {
    const run = async (/** @type {string | undefined} */ onLoss) => {
      const [before, action] = [this.state, intent(this.state)];
      await this.#send(action, before.version, onLoss);
      if (before.path !== this.state.path) this.#forget();
      else if (before.snapshot !== this.state.snapshot) {
        this.#past = [...this.#past.slice(1 - MAX_UNDO), { snapshot: before.snapshot, action }];
        this.#future = [];
      }
      this.onchange(action);
    };
    this.queue({ ...options, run });
  }

  undo() {
    if (this.#past.length || this.#steps.length) this.queue({ run: () => this.#travel(this.#past, this.#future) });
  }

  redo() {
    if (this.#future.length || this.#steps.length) this.queue({ run: () => this.#travel(this.#future, this.#past) });
  }

  /** Reads the file again. The history holds only as long as nobody else has changed it. */
  reload() {
    const run = async () => {
      const state = await ask(this.command, this.target);
      if (JSON.stringify(state.version) !== JSON.stringify(this.state.version)) this.#forget();
      this.state = state;
      this.onchange();
    };
    this.queue({ run, doing: "Loading…" });
  }

  /** A step behind one that has failed tries that one again. @param {Step} step */
  queue(step) {
    this.#steps.push(step);
    this.#run();
  }

  #forget() {
    [this.#past, this.#future] = [[], []];
  }

  /** @param {Action} action @param {unknown} version @param {string} [onLoss] */
  async #send(action, version, onLoss) {
    this.state = await ask(this.command, { ...this.target, version, action, on_loss: onLoss });
  }

  /** @param {Past[]} from @param {Past[]} to */
  async #travel(from, to) {
    const [past, { snapshot, version }] = [from.at(-1), this.state];
    if (!past) return;
    await this.#send({ kind: "restore", snapshot: past.snapshot }, version);
    from.pop();
    to.push({ snapshot, action: past.action });
    this.onchange(past.action, true);
  }

  /** Puts this page's version back on disk, so that its history and its queue hold again. */
  #overwrite() {
    const run = async () => {
      const { version } = await ask(this.command, this.target);
      await this.#send({ kind: "restore", snapshot: this.state.snapshot }, version);
      this.onchange();
    };
    this.#steps.unshift({ run });
    this.#run();
  }

  #run() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    unfinished.add(this);
    during(this.#steps[0].doing ?? "Saving…", async () => {
      try {
        for (; this.#steps.length; this.#steps.shift()) await this.#steps[0].run(this.#steps[0].onLoss);
        this.#discard();
        clearWarning();
        say(this.state.exists ? "Saved" : "", "good");
      } catch (error) {
        this.#fail(error);
      }
      this.#isRunning = false;
    });
  }

  #discard() {
    unfinished.delete(this);
    endAlert(this);
    say("");
    return this.#steps.splice(0);
  }

  /** @param {unknown} error */
  #fail(error) {
    const [status, nSteps] = [error instanceof Failure ? error.status : REFUSED, this.#steps.length];
    if (status === REFUSED || this.#steps.some((step) => !step.keepsPlaces)) work.dispatchEvent(new Event("upset"));
    const title = nSteps > 1 ? `${count(nSteps, "change")} are not saved:` : "Not saved:";
    if (status !== REFUSED) return alertFor(this, title, error, this.#remedies(status));
    const steps = this.#discard();
    say("Not saved", "bad");
    warn(title, error, { "Try again": () => steps.map((step) => this.queue(step)) });
  }

  /** @param {number} status @returns {Keys} */
  #remedies(status) {
    const load = () => {
      this.#discard();
      this.reload();
    };
    const retry = (/** @type {string | undefined} */ onLoss) => () => {
      this.#steps[0].onLoss ??= onLoss;
      this.#run();
    };
    const Discard = () => this.#discard();
    if (status === SOURCE_CHANGED) return { "Load that version": load };
    if (status === CHANGED_ELSEWHERE) {
      return { "Load that version": load, "Overwrite it with mine": () => this.#overwrite() };
    }
    if (status !== WOULD_LOSE) return { "Try again": retry(undefined), Discard };
    const copy = this.command === "discourse" && { "Go on in a copy that can": retry("copy") };
    return { ...copy, "Save without": retry("accept"), Discard };
  }
}
