// The controls of the selected object: its colour, its look, and sliders for its place and size.

import { centredOn, fitted, middleOf } from "./boxes.js";

export class Inspector {
  constructor(element, composer) {
    this.element = element;
    this.composer = composer;
    this.sliders = [...element.querySelectorAll("[type=range]")];
    this.looks = element.querySelector(".looks");

    onColour(element, (colour) => composer.change({ colour }));
    element.querySelector(".remove").addEventListener("click", () => composer.removeSelected());
    this.looks.closest(".menu").addEventListener("toggle", ({ target }) => target.open && this.fetchLooks());
    this.looks.addEventListener("htmx:afterSwap", () => this.markChoices(composer.selected));
    this.looks.addEventListener("click", ({ target }) => this.chooseLook(target.closest("button")));
    for (const slider of this.sliders) {
      slider.addEventListener("input", () => this.slide(slider));
      slider.addEventListener("change", () => composer.commit());
    }
  }

  slide(slider) {
    const values = measuresOf(this.composer.selected.box).with(this.sliders.indexOf(slider), slider.value / 100);
    this.composer.preview({ box: centredOn(fitted(values), values) });
  }

  fetchLooks() {
    this.looks.replaceChildren();
    htmx.ajax("GET", this.looks.dataset.url, { source: this.looks, values: { label: this.composer.selected.label } });
  }

  chooseLook(button) {
    if (!button) return;
    this.composer.keepCrops(this.looks);
    this.composer.change({ look: button.value ? Number(button.value) : undefined });
    closeMenuOf(button);
  }

  draw(object, number) {
    this.element.hidden = !object;
    if (!object) return;
    const heading = this.element.querySelector("h2");
    heading.dataset.number = heading.querySelector(".number").textContent = number;
    heading.querySelector(".name").textContent = this.composer.nameOf(object);
    this.element.style.setProperty("--colour", object.colour ? `#${object.colour}` : "");
    this.element.querySelector(".any-colour").hidden = !object.label && !object.words;
    this.looks.closest(".menu").hidden = !object.label;
    measuresOf(object.box).forEach((value, index) => (this.sliders[index].value = 100 * value));
    this.markChoices(object);
  }

  markChoices({ colour = "", look = "" }) {
    for (const button of this.element.querySelectorAll(".panel button")) {
      button.setAttribute("aria-pressed", button.value === (this.looks.contains(button) ? String(look) : colour));
    }
  }
}

/** Calls back with the rrggbb that is chosen in an element's colour menu, or with nothing for "any". */
export function onColour(element, choose) {
  const menu = element.querySelector(".colours");
  menu.addEventListener("change", ({ target }) => choose(target.value.slice(1)));
  menu.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    closeMenuOf(button);
    choose(button.value || undefined);
  });
}

const measuresOf = (box) => [...middleOf(box), ...box.slice(2)];

function closeMenuOf(button) {
  const menu = button.closest(".menu");
  menu.open = false;
  menu.querySelector("summary").focus();
}
