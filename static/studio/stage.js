// Shows the picture at any zoom, with shapes over it. The browser's own scrolling does the panning.

import { clamp, corners, handles } from "./shapes.js";

const MOST_ZOOM = 16;
const MARGIN = 24;

export class Stage {
  #zoom = 1;

  constructor(frame, onResize) {
    this.frame = frame;
    this.image = frame.querySelector("img");
    this.overlay = frame.querySelector("svg");
    this.onResize = onResize;
    this.shape = this.image.getAttribute("width") / this.image.getAttribute("height");
    this.size = [1, 1];
    new ResizeObserver(() => this.#layOut()).observe(frame, { box: "border-box" });
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.overlay.getBoundingClientRect();
    return [clamp((clientX - left) / width), clamp((clientY - top) / height)];
  }

  pixelsBetween(point, other) {
    return Math.hypot(...this.size.map((side, axis) => side * (point[axis] - other[axis])));
  }

  get middle() {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return this.pointOf({ clientX: left + width / 2, clientY: top + height / 2 });
  }

  // The point stays where it is on the screen.
  zoomBy(factor, point = this.middle) {
    const before = this.#onScreen(point);
    this.#zoom = clamp(this.#zoom * factor, 1, MOST_ZOOM);
    this.#layOut();
    const after = this.#onScreen(point);
    this.frame.scrollBy(after[0] - before[0], after[1] - before[1]);
  }

  reveal(point) {
    const { left, top, right, bottom } = this.frame.getBoundingClientRect();
    const [x, y] = this.#onScreen(point);
    const beyond = (place, low, high) => place - clamp(place, low + 2 * MARGIN, high - 2 * MARGIN);
    this.frame.scrollBy(beyond(x, left, right), beyond(y, top, bottom));
  }

  // Each figure is { shape, look, caption, hasHandles }, and later ones lie on top.
  draw(figures, dots, cross) {
    this.overlay.replaceChildren(
      ...figures.map((figure) => this.#figure(figure)),
      ...dots.map((point) => this.#dot(point)),
      ...(cross ? [svg("path", { class: "cross", d: `M${this.#pixels(cross)}m-14 0h28m-14-14v28` })] : []),
    );
  }

  #figure({ shape, look, caption, hasHandles }) {
    const points = corners(shape).map((point) => this.#pixels(point)).join(" ");
    const group = svg("g", { class: look }, svg("polygon", { class: "halo", points }), svg("polygon", { points }));
    const [x, y] = this.#pixels(shape.box);
    if (caption) group.append(svg("text", { x: x + 2, y: y < 18 ? y + 15 : y - 5 }, caption));
    if (hasHandles) group.append(...handles(shape).map(({ at }) => this.#dot(at)));
    return group;
  }

  #dot(point) {
    const [cx, cy] = this.#pixels(point);
    return svg("circle", { cx, cy, r: 5 });
  }

  #pixels(point) {
    return this.size.map((side, axis) => side * point[axis]);
  }

  #onScreen([x, y]) {
    const { left, top, width, height } = this.overlay.getBoundingClientRect();
    return [left + x * width, top + y * height];
  }

  #layOut() {
    const fit = Math.min(this.frame.offsetWidth - MARGIN, (this.frame.offsetHeight - MARGIN) * this.shape);
    this.size = [fit * this.#zoom, (fit * this.#zoom) / this.shape].map((side) => Math.max(Math.round(side), 1));
    [this.image.width, this.image.height] = this.size;
    this.image.sizes = `${this.size[0]}px`;
    this.onResize();
  }

  // A pinch on a touchpad arrives as a wheel with Ctrl.
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 100), this.pointOf(event));
  }
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
