// The curved wall, the cylinder and the sphere. Works hang on a surface, neighbours on the map side by side.
//
// A point of the surface is (u, v), across and down, on a radius of 1. The camera's x and y turn the solid,
// and its scale is the radius in pixels.

import { clamp } from "../motion.js";
import { facingOf } from "../stage.js";
import { View } from "./view.js";

const TURN = 2 * Math.PI;
const FILL = 0.9;

class Solid extends View {
  closest = 3;

  /** Deals the works into lines of slots, in the order of one of the map's axes and then the other. */
  hang(lines, first, second) {
    const works = this.scene.works.toSorted((a, b) => a[first] - b[first]);
    this.nodes = lines.flatMap((slots) =>
      works
        .splice(0, slots.length)
        .sort((a, b) => a[second] - b[second])
        .map((work, index) => ({ work, ...slots[index] })),
    );
  }

  /** In columns of so many rows, centred on the front. */
  hangInColumns(rows) {
    const columns = Math.ceil(this.scene.works.length / rows);
    const slot = (column, row) => ({
      u: (column - (columns - 1) / 2) * this.step,
      v: (row - (rows - 1) / 2) * this.step,
    });
    this.hang(
      Array.from({ length: columns }, (_, column) => Array.from({ length: rows }, (_, row) => slot(column, row))),
      "x",
      "y",
    );
    return columns;
  }

  project(u, v) {
    const [x, y, z] = this.surface(u, v);
    const scale = (this.camera.scale * this.distance) / (this.distance - z);
    return [this.stage.width / 2 + x * scale, this.stage.height / 2 + y * scale, z, scale];
  }

  spots() {
    return this.nodes.flatMap((node) => this.#spot(node) ?? []).sort((a, b) => a.depth - b.depth);
  }

  #spot({ work, u, v }) {
    const [x, y, depth, scale] = this.project(u, v);
    const slope = (du, dv) => {
      const [nearX, nearY] = this.project(u + du * 1e-3, v + dv * 1e-3);
      return [(nearX - x) / (1e-3 * scale), (nearY - y) / (1e-3 * scale)];
    };
    const tilt = [...slope(1 / this.girth(v), 0), ...slope(0, 1)];
    const opacity = this.opacity(facingOf(tilt), u, v);
    if (!opacity) return null;
    return {
      work,
      group: this.groups.get(work),
      x,
      y,
      depth,
      size: FILL * this.step * scale,
      tilt,
      opacity,
      phase: this,
      u,
      v,
    };
  }

  girth() {
    return 1;
  }

  opacity(facing) {
    return facing > 0 ? Math.min(1, 0.2 + 1.6 * facing) : 0;
  }

  reveal({ spot }) {
    this.camera.glide({ x: spot.u + TURN * Math.round((this.camera.x - spot.u) / TURN), y: spot.v });
  }

  zoom(factor) {
    return this.camera.zoomed(factor);
  }

  /** How far up or down the camera may go before it would lose sight of rows of this height. */
  slack(height) {
    return Math.max(0, height / 2 - (0.4 * this.stage.height) / this.camera.scale);
  }
}

export class Wall extends Solid {
  distance = 0.9;

  constructor(stage, scene) {
    super(stage, scene);
    this.rows = clamp(Math.round(Math.sqrt(scene.works.length / 3)), 1, stage.width < stage.height ? 6 : 5);
    this.step = 0.95 / Math.max(this.rows, 3) / clamp(stage.width / stage.height / 1.3, 0.55, 1.6);
    this.length = this.hangInColumns(this.rows) * this.step;
  }

  surface(u, v) {
    return [Math.sin(u - this.camera.x), v - this.camera.y, 1 - Math.cos(u - this.camera.x)];
  }

  opacity(facing, u) {
    return Number(Math.abs(u - this.camera.x) < 1.05);
  }

  home() {
    return { x: 0, y: 0, scale: (0.68 * this.stage.height) / (Math.max(this.rows, 3) * this.step) };
  }

  limits() {
    const [reach, slack] = [Math.max(0, this.length - this.step) / 2, this.slack(this.rows * this.step)];
    return { ...super.limits(), box: [-reach, -slack, reach, slack] };
  }
}

export class Cylinder extends Solid {
  distance = 5;
  pitch = 0.3;

  constructor(stage, scene) {
    super(stage, scene);
    const { length } = scene.works;
    this.rows = Math.max(1, Math.round(Math.sqrt(length / clamp((4.6 * stage.width) / stage.height, 2, 8))));
    this.step = TURN / Math.max(Math.ceil(length / this.rows), 12);
    this.hangInColumns(this.rows);
  }

  surface(u, v) {
    const [y, z] = [v - this.camera.y, Math.cos(u - this.camera.x)];
    const [cos, sin] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    return [Math.sin(u - this.camera.x), y * cos + z * sin - 0.1, z * cos - y * sin];
  }

  /** The far side shows faintly over the rim. */
  opacity(facing, u, v) {
    const depth = v + (this.rows * this.step) / 2;
    return super.opacity(facing) || clamp(-facing, 0, 0.3) * clamp(1 - depth / 0.7, 0, 1);
  }

  home() {
    const { width, height } = this.stage;
    return { x: 0, y: 0, scale: Math.min(0.46 * width, (0.86 * height) / (this.rows * this.step + 0.62)) };
  }

  limits() {
    const slack = this.slack(this.rows * this.step + 0.4);
    return { ...super.limits(), box: [-Infinity, -slack, Infinity, slack] };
  }
}

export class Sphere extends Solid {
  distance = 4;

  constructor(stage, scene) {
    super(stage, scene);
    const { length } = scene.works;
    let rings = [];
    for (this.step = 0.42; rings.flat().length < length;) rings = ringsOf((this.step *= 0.99));
    // Slots that are left over stay empty at the back.
    const frontness = ({ u, v }) => Math.cos(u) * Math.cos(v);
    const used = new Set(
      rings
        .flat()
        .sort((a, b) => frontness(b) - frontness(a))
        .slice(0, length),
    );
    this.hang(
      rings.map((ring) => ring.filter((slot) => used.has(slot))),
      "y",
      "x",
    );
  }

  surface(u, v) {
    const [x, y, z] = [
      Math.sin(u - this.camera.x) * Math.cos(v),
      Math.sin(v),
      Math.cos(u - this.camera.x) * Math.cos(v),
    ];
    const [cos, sin] = [Math.cos(this.camera.y), Math.sin(this.camera.y)];
    return [x, y * cos - z * sin, z * cos + y * sin];
  }

  girth(v) {
    return Math.cos(v);
  }

  home() {
    return { x: 0, y: -0.2, scale: 0.45 * Math.min(this.stage.width, this.stage.height) };
  }

  limits() {
    return { ...super.limits(), box: [-Infinity, -1.4, Infinity, 1.4] };
  }

  drawUnder({ context, paper, line }) {
    const radius = (this.camera.scale * this.distance) / Math.sqrt(this.distance ** 2 - 1);
    context.beginPath();
    context.arc(this.stage.width / 2, this.stage.height / 2, radius, 0, TURN);
    Object.assign(context, { fillStyle: paper, strokeStyle: line, lineWidth: 1 });
    context.fill();
    context.stroke();
  }
}

/** Circles of latitude, with as many slots of this size as fit on each. */
function ringsOf(step) {
  const count = Math.floor(Math.PI / step - 0.8);
  return Array.from({ length: count }, (_, ring) => {
    const v = (ring - (count - 1) / 2) * step;
    const slots = Math.floor((TURN * Math.cos(Math.abs(v) + step / 4)) / step);
    return Array.from({ length: slots }, (_, slot) => ({ u: ((slot - (slots - 1) / 2) * TURN) / slots, v }));
  });
}
