// The canvas. It draws the objects, and turns drags, presses and keys into new boxes.

import { centredOn, moved, stretched } from "./boxes.js";

const KEY_STEP = 0.02;
const DRAG_PIXELS = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  constructor(element, composer) {
    this.element = element;
    this.composer = composer;
    this.pieces = new Map();

    element.addEventListener("pointerdown", (event) => this.grab(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("lostpointercapture", () => this.drop());
    element.addEventListener("click", (event) => this.press(event));
    element.addEventListener("keydown", (event) => this.nudge(event));
    element.addEventListener("focusin", (event) => composer.select(this.objectAt(event)));
  }

  objectAt({ target }) {
    return [...this.pieces].find(([, piece]) => piece.contains(target))?.[0];
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  focus(object) {
    (this.pieces.get(object) ?? this.element.parentElement).focus({ preventScroll: true });
  }

  grab(event) {
    this.onlyClosesMenu = Boolean(document.querySelector(".menu[open]"));
    const object = this.objectAt(event);
    if (!object || event.button || !event.isPrimary) return;
    this.held = { object, box: object.box, start: event, corner: event.target.dataset.corner?.split(",").map(Number) };
    this.focus(object);
    event.target.setPointerCapture(event.pointerId);
  }

  drag(event) {
    if (!this.held || !event.isPrimary) return;
    const { object, box, start, corner } = this.held;
    if (object.box === box && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < DRAG_PIXELS) return;
    const shift = this.pointOf(event).map((value, axis) => value - this.pointOf(start)[axis]);
    this.composer.preview({ box: corner ? stretched(box, corner, shift) : moved(box, shift) });
  }

  drop() {
    if (this.held && this.held.object.box !== this.held.box) this.composer.commit();
    this.held = null;
  }

  press(event) {
    const { selected } = this.composer;
    if (!selected || event.target !== this.element || this.onlyClosesMenu) return;
    this.composer.change({ box: centredOn(selected.box, this.pointOf(event)) });
  }

  nudge(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { box } = this.composer.selected;
    const shift = ARROWS[event.key]?.map((step) => step * KEY_STEP);
    if (shift) this.composer.change({ box: event.shiftKey ? stretched(box, [1, 1], shift) : moved(box, shift) });
    else if (["Delete", "Backspace"].includes(event.key)) this.composer.removeSelected();
    else return;
    event.preventDefault();
  }

  draw(objects) {
    for (const [object, piece] of this.pieces) {
      if (objects.includes(object)) continue;
      piece.remove();
      this.pieces.delete(object);
    }
    objects.forEach((object, index) => this.drawPiece(object, index + 1));
  }

  drawPiece(object, number) {
    if (!this.pieces.has(object)) {
      const blank = document.getElementById("blank-piece").content.firstElementChild;
      this.pieces.set(object, this.element.appendChild(blank.cloneNode(true)));
    }
    const piece = this.pieces.get(object);
    const [x, y, width, height] = object.box;
    // Small objects lie on large ones, so that all can be reached.
    const layer = Math.round(1000 * (1 - width * height));
    const colour = object.colour ? `#${object.colour}` : "";
    for (const [name, value] of Object.entries({ x, y, width, height, layer, colour })) piece.style.setProperty(`--${name}`, value);
    piece.dataset.number = piece.querySelector(".number").textContent = number;
    piece.querySelector(".name").textContent = this.composer.nameOf(object);
    piece.setAttribute("aria-label", this.composer.describe(object));
    piece.setAttribute("aria-current", object === this.composer.selected);
    piece.classList.toggle("coloured", Boolean(colour));
    piece.classList.toggle("patch", !object.label && !object.words);

    const crop = this.composer.cropOf(object);
    if (crop !== piece.crop) piece.querySelector(".face").replaceChildren(...(crop ? [cutOut(crop)] : []));
    piece.crop = crop;
  }
}

/** The region that a crop shows, cut along its outline and stretched to fill a piece. */
function cutOut(crop) {
  const corners = Array.from(crop.querySelector("polygon").points);
  const [[left, width], [top, height]] = ["x", "y"].map((axis) => {
    const values = corners.map((corner) => corner[axis]);
    return [Math.min(...values), Math.max(...values) - Math.min(...values)];
  });
  const cut = crop.cloneNode();
  cut.append(crop.querySelector("image").cloneNode());
  cut.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  cut.setAttribute("preserveAspectRatio", "none");
  cut.style.clipPath = `polygon(${corners.map(({ x, y }) => `${(100 * (x - left)) / width}% ${(100 * (y - top)) / height}%`)})`;
  return cut;
}
