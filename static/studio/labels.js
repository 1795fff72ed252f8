// The picture's labels. A change shows at once, and waits in a queue until the server has stored it.

import { ask, repeat } from "./page.js";

const REFRESH_MS = 2000;

export const isGuess = (label) => typeof label.confidence === "number";

export class Labels extends EventTarget {
  all = [];
  queue = [];
  failure = null;
  undoable = [];
  redoable = [];
  sent = 0;
  #url;
  #lastState;

  constructor(url, state) {
    super();
    this.#url = url;
    this.#adopt(state);
    repeat(() => this.#refresh(), REFRESH_MS);
  }

  // Adds the label, or changes it if it is already there. A guess of the machine's becomes the user's own.
  save(label, { name = label.name, shape = label.shape } = {}) {
    Object.assign(label, { name, shape, confidence: null });
    if (!this.all.includes(label)) this.all.push(label);
    this.#enqueue({ label, request: () => ({ action: "label", key: label.key, name, shape }) });
  }

  remove(label) {
    this.all = this.all.filter((other) => other !== label);
    this.#enqueue({ request: () => label.key && { action: "remove", key: label.key } });
  }

  acceptAll(guesses) {
    this.#enqueue({ request: () => ({ action: "accept", keys: guesses.map(({ key }) => key) }) });
  }

  // `choose` is asked when the action's turn comes, by which time a new pattern has its id.
  setComplete(choose, isComplete) {
    const patterns = () => this.patterns.filter(choose).map(({ id }) => id);
    const others = this.complete.filter((id) => !patterns().includes(id));
    this.complete = isComplete ? [...others, ...patterns()] : others;
    this.#enqueue({ request: () => ({ action: "complete", patterns: patterns(), is_complete: isComplete }) });
  }

  undo() {
    this.#takeBack(this.undoable, this.redoable);
  }

  redo() {
    this.#takeBack(this.redoable, this.undoable);
  }

  retry() {
    if (this.failure) this.#send();
  }

  discard() {
    this.queue.shift().from?.pop();
    this.#send().then(() => this.#refresh().catch(() => {}));
  }

  #takeBack(from, to) {
    this.#enqueue({ from, to, request: () => from.length && { action: "undo", step: from.at(-1) } });
  }

  #enqueue(job) {
    this.#lastState = null;
    if (this.queue.push(job) === 1) this.#send();
    else this.#announce();
  }

  async #send() {
    this.failure = null;
    while (this.queue.length && !this.failure) {
      this.#announce();
      await this.#perform(this.queue[0]).catch((error) => (this.failure = error));
    }
    this.#announce();
  }

  async #perform({ request, label, from, to = this.undoable }) {
    const action = request();
    if (!action) return this.queue.shift();
    this.sent += 1;
    const answer = await (await ask(this.#url, { method: "POST", body: JSON.stringify(action) })).json();
    if (label) label.key = answer.key;
    if (from) from.pop();
    else this.redoable.length = 0;
    if (answer.step) to.push(answer.step);
    this.queue.shift();
    this.patterns = answer.state.patterns;
    if (!this.queue.length) this.#adopt(answer.state);
  }

  // Brings in what colleagues and the machine have done.
  async #refresh() {
    if (this.queue.length) return;
    const sent = this.sent;
    const { state } = await (await ask(this.#url)).json();
    if (sent !== this.sent || JSON.stringify(state) === this.#lastState) return;
    this.#adopt(state);
    this.#announce();
  }

  // A label stays the same object for as long as it lasts, so that it can stay selected.
  #adopt(state) {
    const known = new Map(this.all.map((label) => [label.key, label]));
    this.all = state.labels.map((label) => Object.assign(known.get(label.key) ?? {}, label));
    ({ patterns: this.patterns, complete: this.complete, status: this.status } = state);
    this.#lastState = JSON.stringify(state);
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
