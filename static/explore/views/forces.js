// A force-directed web: like works pull on each other, and all push apart. A work can be dragged.

import { clamp, mayAnimate } from "../motion.js";
import { sidesOf } from "../stage.js";
import { View, boundsOf } from "./view.js";

const COOLING = 0.98;
const COLD = 0.004;
const REPULSION = 0.04;
const GRAVITY = 0.045;
const GAP = 0.2;

export class Forces extends View {
  largestAtFirst = 150;
  #heat = 1;
  #held = null;

  constructor(stage, scene) {
    super(stage, scene);
    const [left, top, right, bottom] = scene.bounds;
    const span = Math.sqrt(scene.works.length) * 2;
    this.aspect = clamp(stage.width / stage.height, 0.6, 2);
    this.nodes = scene.works.map((work, index) => {
      const links = scene.links.filter(([a, b]) => a === index || b === index).length;
      const size = Math.min(0.8 + 0.09 * links, 1.5);
      const [width, height] = sidesOf(work, size);
      const x = ((work.x - left) / (right - left) - 0.5) * span * Math.sqrt(this.aspect);
      const y = (((work.y - top) / (bottom - top) - 0.5) * span) / Math.sqrt(this.aspect);
      return { work, size, width, height, x, y, dx: 0, dy: 0 };
    });
    this.links = scene.links.map(([a, b, likeness]) => [this.nodes[a], this.nodes[b], clamp(likeness, 0.1, 1)]);
    while (this.#heat > COLD) this.#step();
    this.bounds = boundsOf(this.nodes);
  }

  spots() {
    return this.nodes.map(({ work, x, y, size }) => this.spotOf(work, x, y, size));
  }

  /** Returns what to do with each further point of a drag that begins on a work, and with null at its end. */
  grab(work) {
    const node = this.nodes.find((node) => node.work === work);
    return (point) => {
      this.#held = point && node;
      if (point) [node.x, node.y] = this.camera.toWorld(...point);
      this.#heat = 0.25;
      while (!point && !mayAnimate() && this.#heat > COLD) this.#step();
    };
  }

  advance() {
    const isWarm = this.#heat > COLD && mayAnimate();
    if (isWarm) this.#step();
    return isWarm;
  }

  drawUnder(pen) {
    const { actors, hovered, chosen } = this.stage;
    for (const [first, second, likeness] of this.links) {
      const ends = [first, second].map(({ work }) => actors.get(work.id));
      const isRaised = ends.some(({ work }) => work === hovered || work === chosen);
      pen.path(
        ends.map(({ x, y }) => [x, y]),
        isRaised ? pen.accent : pen.edge,
        isRaised ? 2.5 : 0.4 + 1.4 * likeness,
      );
    }
  }

  #step() {
    const heat = (this.#heat *= COOLING);
    const push = (a, b, x, y) => {
      a.dx += x;
      a.dy += y;
      b.dx -= x;
      b.dy -= y;
    };
    for (const [a, b, likeness] of this.links) {
      const [x, y] = [b.x - a.x, b.y - a.y];
      const pull = heat * 0.5 * likeness * (1 - (1.9 - likeness) / (Math.hypot(x, y) || 1));
      push(a, b, x * pull, y * pull);
    }
    this.nodes.forEach((a, index) => {
      for (const b of this.nodes.slice(0, index)) {
        const [x, y] = [a.x - b.x || 1e-3, a.y - b.y || 1e-3];
        const force = (heat * REPULSION) / (x * x + y * y + 0.5);
        push(a, b, x * force, y * force);
        const across = (a.width + b.width) / 2 + GAP - Math.abs(x);
        const down = (a.height + b.height) / 2 + GAP - Math.abs(y);
        if (across <= 0 || down <= 0 || heat > 0.4) continue;
        across < down ? push(a, b, 0.3 * across * Math.sign(x), 0) : push(a, b, 0, 0.3 * down * Math.sign(y));
      }
    });
    for (const node of this.nodes) {
      node.dx = 0.6 * (node.dx - (heat * GRAVITY * node.x) / this.aspect);
      node.dy = 0.6 * (node.dy - heat * GRAVITY * node.y * this.aspect ** 0.5);
      if (node === this.#held) continue;
      node.x += node.dx;
      node.y += node.dy;
    }
  }
}
