// What every view has. By default, it is a flat thing that the camera moves over.

import { Camera } from "../camera.js";

const WORKS_PER_SHEET = 24;

export class View {
  /** The largest scale, as a multiple of the one at which all is in view. */
  closest = 5;
  /** Left, top, right and bottom, in the view's own units. */
  bounds = [-1, -1, 1, 1];

  constructor(stage, scene) {
    this.stage = stage;
    this.scene = scene;
    this.camera = new Camera(stage, () => this.limits());
    this.groups = new Map();
    for (let first = 0; first < scene.works?.length; first += WORKS_PER_SHEET) {
      const group = scene.works.slice(first, first + WORKS_PER_SHEET);
      for (const work of group) this.groups.set(work, group);
    }
  }

  /** The camera's place when all is in view. */
  home() {
    const [left, top, right, bottom] = this.bounds;
    const scale = Math.min((this.stage.width - 32) / (right - left), (this.stage.height - 32) / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(scale, this.largestAtFirst ?? Infinity) };
  }

  get isHome() {
    return Object.entries(this.home()).every(([part, value]) => Math.abs(this.camera[part] - value) < 1e-6);
  }

  limits() {
    const { scale } = this.home();
    return { box: this.bounds, least: 0.7 * scale, most: this.closest * scale };
  }

  spotOf(work, x, y, size) {
    const [screenX, screenY] = this.camera.toScreen(x, y);
    return { work, group: this.groups.get(work), x: screenX, y: screenY, size: size * this.camera.scale, phase: this };
  }

  /** Moves just enough to bring a work well inside the frame. */
  reveal({ x, y, size }) {
    const { width, height } = this.stage;
    const beyond = (value, side) => {
      const margin = Math.min(side / 2, Math.max(size, side / 5));
      return (Math.min(value - margin, 0) + Math.max(value + margin - side, 0)) / this.camera.scale;
    };
    this.camera.glide({ x: this.camera.x + beyond(x, width), y: this.camera.y + beyond(y, height) });
  }

  zoom(factor, point) {
    return this.camera.zoomed(factor, point);
  }

  /** Resolves once there is something to draw. */
  async prepare() {}

  /** Tells whether anything moves by itself. */
  advance() {
    return false;
  }

  drawUnder() {}

  drawOver() {}
}

export const boundsOf = (nodes) => [
  Math.min(...nodes.map((node) => node.x - node.width / 2), 0),
  Math.min(...nodes.map((node) => node.y - node.height / 2), 0),
  Math.max(...nodes.map((node) => node.x + node.width / 2), 0.01),
  Math.max(...nodes.map((node) => node.y + node.height / 2), 0.01),
];
