// Picking, drawing and reshaping. The pointer and the keyboard's cross go through the same steps.

import { boxAround, centre, clamp, contains, extent, handles, moved, polygon, resized } from "./shapes.js";

const NEAR_PIXELS = 8;
const LEAST_PIXELS = 3;
const PAUSE_MS = 600;

export class Marking {
  tool = "pick";
  proposals = [];
  selected = null; // A label, or a draft: a shape that has no name yet.
  reshaped = null; // What the selected shape is turning into.
  corners = []; // Those of the box or polygon that is being drawn.
  pointer = null;
  usesCross = false;
  #press = null;
  #pause;

  // The host gives labels(), and hears of changed(), drafted() and reshaped(label, shape).
  constructor(stage, host) {
    this.stage = stage;
    this.host = host;
    const { overlay } = stage;
    overlay.addEventListener("pointerdown", (event) => event.button || this.#down(event));
    overlay.addEventListener("pointermove", (event) => this.#move(stage.pointOf(event)));
    overlay.addEventListener("pointerup", (event) => this.#press && this.#up(stage.pointOf(event)));
    overlay.addEventListener("pointerleave", () => this.#leave());
    overlay.addEventListener("dblclick", () => this.closePolygon());
  }

  get hovered() {
    if (this.tool !== "pick" || !this.pointer || this.#press?.isDrag) return null;
    return this.selected && contains(this.selected.shape, this.pointer) ? null : this.#nextAt(this.pointer);
  }

  get sketch() {
    if (!this.corners.length) return null;
    const points = [...this.corners, this.pointer ?? this.corners.at(-1)];
    return this.tool === "polygon" ? polygon(points) : boxAround(points);
  }

  setTool(tool) {
    this.tool = tool;
    this.select(null);
  }

  select(target) {
    this.settle();
    // A proposal is copied, since naming a draft turns that very object into a label.
    this.selected = target && !target.name ? { shape: target.shape } : target;
    this.corners = [];
    this.host.changed();
  }

  draft(shape) {
    this.select(this.#isLargeEnough(shape) ? { shape } : null);
    if (this.selected) this.host.drafted();
  }

  stepThrough(targets, direction) {
    if (!targets.length) return;
    const place = targets.findIndex(({ shape }) => shape === this.selected?.shape);
    this.select(targets.at(place < 0 ? Math.min(direction, 0) : (place + direction) % targets.length));
    this.stage.reveal(centre(this.selected.shape));
  }

  click(point) {
    if (this.tool === "pick") {
      this.select(this.#nextAt(point));
      if (this.selected && !this.selected.name) this.host.drafted();
    } else if (this.tool === "box" && this.corners.length) {
      this.draft(boxAround([this.corners[0], point]));
    } else if (this.corners.length >= 3 && this.#isNear(point, this.corners[0])) {
      this.closePolygon();
    } else if (!this.corners.length || !this.#isNear(point, this.corners.at(-1))) {
      const corners = [...this.corners, point];
      this.select(null);
      this.corners = corners;
      this.host.changed();
    }
  }

  closePolygon() {
    if (this.corners.length >= 3) this.draft(polygon(this.corners));
  }

  dropCorner() {
    this.corners.pop();
    this.host.changed();
  }

  // An arrow key moves the selected shape, or else the cross.
  arrow(direction, withShift) {
    const by = (pixels) => direction.map((sign, axis) => (sign * pixels) / this.stage.size[axis]);
    if (this.selected && !this.selected.shape.is_whole) {
      this.reshaped = (withShift ? resized : moved)(this.reshaped ?? this.selected.shape, by(3));
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.settle(), PAUSE_MS);
    } else {
      const step = by(withShift ? 2 : 16);
      this.pointer = (this.pointer ?? this.stage.middle).map((place, axis) => clamp(place + step[axis]));
      this.usesCross = true;
      this.stage.reveal(this.pointer);
    }
    this.host.changed();
  }

  clickAtCross() {
    this.usesCross = true;
    this.click((this.pointer ??= this.stage.middle));
  }

  // Ends a run of small changes to the selected shape, which are then saved as one.
  settle() {
    const shape = this.reshaped;
    if (!shape) return;
    this.reshaped = null;
    if (this.#isLargeEnough(shape)) {
      if (this.selected.name) this.host.reshaped(this.selected, shape);
      else this.selected = { shape };
    }
    this.host.changed();
  }

  // The smallest thing at the point or, if that is selected, the next larger. A label beats its own proposal.
  #nextAt(point) {
    const size = (target) => extent(target.shape) * (target.name ? 0.6 : 1);
    const targets = [...this.host.labels(), ...this.proposals]
      .filter(({ shape }) => !shape.is_whole && contains(shape, point))
      .sort((one, other) => size(one) - size(other));
    return targets[(targets.findIndex(({ shape }) => shape === this.selected?.shape) + 1) % targets.length] ?? null;
  }

  #down(event) {
    const start = this.stage.pointOf(event);
    this.settle();
    const handle = this.selected && handles(this.selected.shape).find(({ at }) => this.#isNear(at, start));
    this.#press = { start, handle, isDrag: false };
    this.stage.overlay.setPointerCapture(event.pointerId);
  }

  #move(point) {
    const press = this.#press;
    this.pointer = point;
    this.usesCross = false;
    if (press && !press.isDrag && !this.#isNear(point, press.start) && (press.handle || this.tool !== "polygon")) {
      press.isDrag = true;
      if (!press.handle) [this.selected, this.corners] = [null, [press.start]];
    }
    if (press?.isDrag && press.handle && this.selected) this.reshaped = press.handle.drag(point);
    this.host.changed();
  }

  #up(point) {
    const { start, handle, isDrag } = this.#press;
    this.#press = null;
    if (!isDrag) return this.click(point);
    if (!handle) return this.draft(boxAround([start, point]));
    this.settle();
    if (this.selected && !this.selected.name) this.host.drafted();
  }

  // A finger that scrolls the picture also ends here.
  #leave() {
    if (this.#press?.isDrag) [this.corners, this.reshaped] = [[], null];
    this.#press = null;
    if (!this.usesCross) this.pointer = null;
    this.host.changed();
  }

  #isNear(point, other) {
    return this.stage.pixelsBetween(point, other) < NEAR_PIXELS;
  }

  #isLargeEnough({ box }) {
    return this.stage.size.every((side, axis) => side * box[axis + 2] >= LEAST_PIXELS);
  }
}
