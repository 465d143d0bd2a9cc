// Asking the server.

export class Failure extends Error {
  /** @param {string} message @param {number} status 0 if the server gave no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Answers} Command
 * @param {Command} command
 * @param {object} details
 * @returns {Promise<Answers[Command]>}
 */
export async function ask(command, details = {}) {
  const body = JSON.stringify({ command, ...details });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  // The address's query is the server's key.
  const response = await fetch(`api${location.search}`, request).catch(() =>
    Promise.reject(new Failure("the server does not answer; is treeform serve still running?", 0)),
  );
  if (!response.ok) throw new Failure(await response.text(), response.status);
  return response.json();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
