// The point that a view is centred on, and how many pixels one of its units takes.

import { clamp, mayAnimate } from "./motion.js";

const EASING_MS = 90;
const FRICTION_MS = 280;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  #goal = null;
  #speed = null;

  /** `frame` has a width and a height. `limits` gives {box, least, most} for the centre and the scale. */
  constructor(frame, limits) {
    this.frame = frame;
    this.limits = limits;
  }

  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.frame.width / 2, (y - this.y) * this.scale + this.frame.height / 2];
  }

  toWorld(x, y) {
    return [this.x + (x - this.frame.width / 2) / this.scale, this.y + (y - this.frame.height / 2) / this.scale];
  }

  /** Left, top, right and bottom of what is in view, or within some pixels of it. */
  box(margin = 0) {
    return [...this.toWorld(-margin, -margin), ...this.toWorld(this.frame.width + margin, this.frame.height + margin)];
  }

  /** Where it is, or is going. */
  get aim() {
    const { x, y, scale } = this.#goal ?? this;
    return { x, y, scale };
  }

  jump(place) {
    this.#goal = this.#speed = null;
    Object.assign(this, this.#allowed(place));
  }

  glide(place) {
    if (!mayAnimate()) return this.jump(place);
    this.#goal = this.#allowed(place);
    this.#speed = null;
  }

  pan(dx, dy) {
    this.jump({ x: this.x - dx / this.scale, y: this.y - dy / this.scale, scale: this.scale });
  }

  /** In pixels a millisecond. */
  fling(dx, dy) {
    if (mayAnimate()) this.#speed = [dx, dy];
  }

  /** The place from which all is larger by a factor, and a point of the screen has not moved. */
  zoomed(factor, point = [this.frame.width / 2, this.frame.height / 2]) {
    const { scale } = this.#allowed({ scale: this.aim.scale * factor });
    const [x, y] = this.toWorld(...point);
    const share = this.scale / scale;
    return { x: x + (this.x - x) * share, y: y + (this.y - y) * share, scale };
  }

  /** Tells whether it is still on the move. */
  advance(ms) {
    if (this.#speed) {
      const speed = this.#speed.map((part) => part * Math.exp(-ms / FRICTION_MS));
      this.pan(speed[0] * ms, speed[1] * ms);
      if (Math.hypot(...speed) > 0.02) this.#speed = speed;
    } else if (this.#goal) {
      const goal = this.#goal;
      const share = 1 - Math.exp(-ms / EASING_MS);
      this.x += (goal.x - this.x) * share;
      this.y += (goal.y - this.y) * share;
      // Easing the span, and not the scale, keeps the point under the pointer still.
      this.scale = 1 / (1 / this.scale + (1 / goal.scale - 1 / this.scale) * share);
      const pixelsLeft = Math.hypot(goal.x - this.x, goal.y - this.y) * this.scale;
      if (pixelsLeft < 0.3 && Math.abs(goal.scale / this.scale - 1) < 0.001) this.jump(goal);
    }
    return Boolean(this.#speed || this.#goal);
  }

  #allowed(place) {
    const { x, y, scale } = { ...this.aim, ...place };
    const { box, least, most } = this.limits();
    return { x: clamp(x, box[0], box[2]), y: clamp(y, box[1], box[3]), scale: clamp(scale, least, most) };
  }
}
