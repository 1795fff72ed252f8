// The type-ahead for a pattern's name, and the recent names that have a number key.

import { byId, element } from "./page.js";

const SLOTS = 9;
const MOST_MATCHES = 8;
const STORE = "recent-patterns";

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export class Naming {
  input = byId("name");
  #list = byId("matches");
  #choices = [];
  #active = 0;
  // A name keeps its number until it is the one that has gone unused for longest.
  #recent = JSON.parse(localStorage.getItem(STORE) ?? "[]");

  constructor(labels, onName) {
    this.labels = labels;
    this.onName = onName;
    const names = labels.patterns.map(({ name }) => name);
    const kept = this.#recent.filter(({ name }) => names.includes(name));
    const unused = names.filter((name) => !kept.some((slot) => slot.name === name));
    this.#recent = [...kept, ...unused.map((name) => ({ name, used: 0 }))].slice(0, SLOTS);
    this.#showRecent();
    this.input.addEventListener("input", () => this.#offer());
    this.input.addEventListener("focus", () => this.#offer());
    this.input.addEventListener("blur", () => this.#close());
    this.input.addEventListener("keydown", (event) => this.#key(event));
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  get recent() {
    return this.#recent.map(({ name }) => name);
  }

  get latest() {
    return this.#recent.filter(({ used }) => used).sort((one, other) => other.used - one.used)[0]?.name;
  }

  enable(isEnabled) {
    this.input.disabled = !isEnabled;
    this.input.placeholder = this.input.dataset[isEnabled ? "ready" : "idle"];
    if (!isEnabled) this.#close();
  }

  #give(name) {
    if (this.input.disabled) return;
    const slots = this.#recent;
    const stalest = slots.toSorted((one, other) => one.used - other.used)[0];
    const place = slots.findIndex((slot) => slot.name === name);
    slots[place >= 0 ? place : slots.length < SLOTS ? slots.length : slots.indexOf(stalest)] = { name, used: Date.now() };
    localStorage.setItem(STORE, JSON.stringify(slots));
    this.#showRecent();
    this.onName(name);
  }

  // With nothing typed, the last name is offered, so that Enter repeats it.
  #offer() {
    const typed = this.input.value.trim().replace(/\s+/g, " ");
    const names = [...new Set([...this.labels.patterns.map(({ name }) => name), ...this.recent])];
    const rank = (name) => (fold(name) === fold(typed) ? -1 : fold(name).indexOf(fold(typed)));
    const matches = names.filter((name) => fold(name).includes(fold(typed))).sort((a, b) => rank(a) - rank(b));
    const isNew = typed && !names.some((name) => fold(name) === fold(typed));
    this.#choices = typed ? matches.slice(0, MOST_MATCHES) : [this.latest].filter(Boolean);
    if (isNew) this.#choices.push(typed);
    this.#list.replaceChildren(
      ...this.#choices.map((name, index) =>
        element("li", { id: `match-${index}`, role: "option", onclick: () => this.#give(name) }, name),
      ),
    );
    if (isNew) this.#list.lastChild.append(" ", element("span", { className: "badge" }, this.#list.dataset.new));
    this.#activate(0);
  }

  #activate(index) {
    const options = [...this.#list.children];
    this.#active = (index + options.length) % options.length;
    options.forEach((option, place) => (option.ariaSelected = place === this.#active));
    this.#list.hidden = !options.length;
    this.input.ariaExpanded = options.length > 0;
    if (options.length) this.input.setAttribute("aria-activedescendant", options[this.#active].id);
    else this.input.removeAttribute("aria-activedescendant");
  }

  #close() {
    this.input.value = "";
    this.#choices = [];
    this.#list.replaceChildren();
    this.#activate(0);
  }

  #key(event) {
    const numbered = !this.input.value && /^[1-9]$/.test(event.key) && this.recent[event.key - 1];
    const name = event.key === "Enter" ? this.#choices[this.#active] : numbered;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(name || step)) return;
    event.preventDefault();
    event.stopPropagation();
    if (name) this.#give(name);
    else this.#activate(this.#active + step);
  }

  #showRecent() {
    const buttons = this.recent.map((name, index) => {
      const properties = { type: "button", className: "control", onclick: () => this.#give(name) };
      const button = element("button", properties, element("kbd", {}, index + 1), " ", name);
      button.dataset.key = index + 1;
      return button;
    });
    byId("recent").replaceChildren(...buttons);
  }
}
