// The lists beside the picture, and what they say of saving and learning.

import { isGuess } from "./labels.js";
import { byId, element, setText, showFailure, showStatus } from "./page.js";

const HUES = 8;

export function hueOf(name, labels) {
  return `hue-${(labels.patterns.find((pattern) => pattern.name === name)?.id ?? 0) % HUES}`;
}

export function confidenceOf({ confidence, is_firm }) {
  return `${byId("guessed").dataset[is_firm ? "machine" : "unsure"]} ${Math.round(100 * confidence)}%`;
}

export class Panel {
  #rows = new Map();

  // `actions` has select, accept and remove, each of which takes a label.
  constructor(labels, naming, actions) {
    Object.assign(this, { labels, naming, actions });
  }

  show() {
    const { all, queue, failure, sent, undoable, redoable, status } = this.labels;
    const guesses = all.filter(isGuess);
    this.#rows = new Map(all.map((label) => [label, this.#row(label)]));
    refill(byId("given"), all.filter((label) => !isGuess(label)).map((label) => this.#rows.get(label)));
    refill(byId("guessed"), guesses.map((label) => this.#rows.get(label)));
    byId("guess-controls").hidden = !guesses.length;
    byId("undo").ariaDisabled = !undoable.length && !queue.length;
    byId("redo").ariaDisabled = !redoable.length;
    const saving = failure ? "failed" : queue.length ? "saving" : "saved";
    setText(byId("saved"), sent ? byId("saved").dataset[saving] : "");
    showFailure(failure);
    showStatus(status);
    this.#showCompleteness();
    this.#showReviewLink();
  }

  highlight(selected) {
    for (const [label, row] of this.#rows) row.ariaCurrent = label === selected;
  }

  #row(label) {
    const row = byId(isGuess(label) ? "guessed-row" : "given-row").content.firstElementChild.cloneNode(true);
    row.className = hueOf(label.name, this.labels);
    row.querySelector(".name").textContent = label.name;
    row.querySelector(".whole").hidden = !label.shape.is_whole;
    if (isGuess(label)) row.querySelector(".confidence").textContent = confidenceOf(label);
    for (const button of row.querySelectorAll("button")) {
      button.onclick = () => this.actions[button.dataset.do](label);
      if (button.ariaLabel) button.title = button.ariaLabel += ` ${label.name}`;
    }
    return row;
  }

  #showCompleteness() {
    const { all, patterns, complete } = this.labels;
    const names = new Set([...all.map(({ name }) => name), ...this.naming.recent]);
    const boxes = patterns
      .filter(({ id, name }) => names.has(name) || complete.includes(id))
      .map(({ id, name }) => {
        const onchange = ({ target }) => this.labels.setComplete((pattern) => pattern.id === id, target.checked);
        const box = element("input", { type: "checkbox", checked: complete.includes(id), onchange });
        return element("label", {}, box, " ", name);
      });
    refill(byId("complete"), boxes);
    byId("completeness").hidden = !boxes.length;
  }

  #showReviewLink() {
    const link = byId("review");
    const pattern = this.labels.patterns.find(({ name }) => name === this.naming.latest);
    link.hidden = !pattern;
    if (!pattern) return;
    link.href = link.dataset.url.replace("/0/", `/${pattern.id}/`);
    link.replaceChildren(link.dataset.text.replace("%s", () => pattern.name), " ", element("kbd", {}, "R"));
  }
}

// Replaces a list's rows, and keeps the keyboard's focus at the same place in it.
function refill(list, rows) {
  const controls = () => [...list.querySelectorAll("button, input")];
  const place = controls().indexOf(document.activeElement);
  list.replaceChildren(...rows);
  if (place >= 0) (controls()[place] ?? byId("stage")).focus();
}
