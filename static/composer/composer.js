// Holds the sketch. Each finished change goes into the address, and htmx fetches its results.

import { Board } from "./board.js";
import { clearOf, fitted, middleOf } from "./boxes.js";
import { Inspector, onColour } from "./inspector.js";

const FIRST_BOX = [0.35, 0.35, 0.3, 0.3];
const GLIMPSED = 4;

const sameName = (one, other) => one.localeCompare(other, undefined, { sensitivity: "accent" }) === 0;

class LayoutComposer extends HTMLElement {
  objects = [];
  crops = new Map();

  connectedCallback() {
    this.board = new Board(this.querySelector(".board"), this);
    this.inspector = new Inspector(this.querySelector(".inspector"), this);
    this.asker = this.querySelector("#asker");
    this.naming = this.querySelector(".naming");
    this.keepCrops(this);
    this.load();
    this.glimpse();

    onColour(this.querySelector(".adding"), (colour) => this.add({ colour }));
    this.querySelector(".shelves")?.addEventListener("click", ({ target }) => {
      const tile = target.closest("button");
      if (tile) this.addNamed(tile.value);
    });
    this.naming.addEventListener("submit", (event) => {
      event.preventDefault();
      this.addNamed(this.naming.elements.thing.value.trim());
      this.naming.reset();
    });
    this.querySelector(".clear").addEventListener("click", () => this.keepOnly([]));
    this.asker.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = this.address));
    document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
      if (target.id !== "results") return;
      // A link among the results may lead to another sketch.
      if (detail.requestConfig.elt !== this.asker) this.load();
      this.glimpse();
    });
  }

  get address() {
    const address = new URL(location.pathname + location.search, location.origin);
    address.searchParams.delete("offset");
    if (this.objects.length) address.searchParams.set("layout", JSON.stringify(this.objects));
    else address.searchParams.delete("layout");
    return address.pathname + address.search;
  }

  get isFull() {
    return this.objects.length >= this.dataset.most;
  }

  load() {
    const given = document.getElementById("given-sketch");
    const place = this.objects.indexOf(this.selected);
    this.keepCrops(given);
    this.objects = JSON.parse(given.dataset.layout);
    this.select(this.objects[place] ?? this.objects[0]);
  }

  keepCrops(element) {
    for (const holder of element.querySelectorAll("[data-crop]")) this.crops.set(holder.dataset.crop, holder.querySelector("svg"));
  }

  cropOf({ label, look }) {
    return this.crops.get(String(look)) ?? this.tileOf(label)?.querySelector("svg");
  }

  tileOf(label) {
    return label && [...this.querySelectorAll(".shelves button")].find((tile) => sameName(tile.value, label));
  }

  nameOf({ label, words, colour }) {
    return label || (words ? `“${words}”` : this.querySelector(`.swatches [value="${colour}"]`)?.title ?? `#${colour}`);
  }

  describe(object) {
    const [across, down, width, height] = [...middleOf(object.box), ...object.box.slice(2)].map((value) => Math.round(100 * value));
    const facts = { number: this.objects.indexOf(object) + 1, name: this.nameOf(object), across, down, width, height };
    return this.dataset.wording.replace(/{(\w+)}/g, (_, fact) => facts[fact]);
  }

  /** A pattern starts where its example is, and any other name is taken as words. */
  addNamed(name) {
    if (!name) return;
    const label = [...this.querySelectorAll("#pattern-names option")].find((option) => sameName(option.value, name))?.value;
    this.add(label ? { label } : { words: name }, this.tileOf(label)?.dataset.box.split(",").map(Number));
  }

  add(what, box = FIRST_BOX) {
    if (this.isFull) return this.say(this.querySelector(".full").textContent);
    this.selected = { ...what, box: clearOf(this.objects.map((object) => object.box), fitted(box)) };
    this.objects.push(this.selected);
    this.commit();
    this.board.focus(this.selected);
  }

  removeSelected() {
    this.keepOnly(this.objects.filter((object) => object !== this.selected));
  }

  keepOnly(objects) {
    this.objects = objects;
    this.selected = objects.at(-1);
    this.commit();
    this.board.focus(this.selected);
  }

  select(object) {
    this.selected = object;
    this.draw();
  }

  preview(changes) {
    Object.assign(this.selected, changes);
    this.draw();
  }

  change(changes) {
    Object.assign(this.selected, changes);
    this.commit();
  }

  commit() {
    this.draw();
    this.say(this.selected ? this.describe(this.selected) : "");
    this.asker.dispatchEvent(new Event("sketched"));
  }

  say(news) {
    this.querySelector("[aria-live]").textContent = news;
  }

  draw() {
    this.board.draw(this.objects);
    this.inspector.draw(this.selected, this.objects.indexOf(this.selected) + 1);
    this.querySelector(".clear").hidden = !this.objects.length;
    this.querySelector(".full").hidden = !this.isFull;
  }

  /** On a narrow screen the results are out of sight, so the first few are repeated under the canvas. */
  glimpse() {
    const first = [...document.querySelectorAll("#ranking .mount:has(img)")].slice(0, GLIMPSED);
    const link = this.querySelector(".glimpse");
    link.hidden = !this.objects.length;
    link.querySelector(".firsts").replaceChildren(...first.map((mount) => mount.cloneNode(true)));
    link.querySelector(".found").textContent = document.getElementById("outcome").textContent;
  }
}

customElements.define("layout-composer", LayoutComposer);
