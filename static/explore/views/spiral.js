// The best work in the middle, and the rest clockwise around it, each as large as it is similar.

import { clamp } from "../motion.js";
import { sidesOf } from "../stage.js";
import { View, boundsOf } from "./view.js";

const LARGEST = 0.46;
const SMALLEST = 0.2;
const GAP = 0.03;
const TURN_STEP = 0.01;

export class Spiral extends View {
  largestAtFirst = 380;

  constructor(stage, scene) {
    super(stage, scene);
    const weights = scene.works.slice(1).map((work) => work.weight);
    const [least, most] = [Math.min(...weights), Math.max(...weights)];
    const sizeOf = (work) =>
      SMALLEST + (LARGEST - SMALLEST) * (most > least ? (work.weight - least) / (most - least) : 0.3);
    const nodes = scene.works.map((work, rank) => {
      const size = rank ? sizeOf(work) : 1;
      const [width, height] = sidesOf(work, size);
      return { work, size, width, height, x: 0, y: 0 };
    });
    this.nodes = wind(nodes, clamp(stage.width / stage.height, 0.6, 1.9));
    this.bounds = boundsOf(nodes);
  }

  spots() {
    return this.nodes.map(({ work, x, y, size }) => this.spotOf(work, x, y, size));
  }

  drawUnder(pen) {
    const actors = [...this.stage.actors.values()];
    pen.path(
      actors.map(({ x, y }) => [x, y]),
      pen.edge,
      0.75,
    );
  }
}

/** Each node turns until it is past the one before, and then slides inwards as far as it can. */
function wind(nodes, aspect) {
  let angle = -Math.PI / 2;
  nodes.slice(1).forEach((node, index) => {
    const direction = () => [Math.cos(angle), Math.sin(angle)];
    while (index && clearance(node, nodes[index], direction())) angle += TURN_STEP;
    const [dx, dy] = direction();
    // The room taken so far, were the winding an ellipse of the stage's shape.
    const area = nodes.slice(0, index + 1).reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
    const oval = Math.sqrt((1.5 * area) / Math.PI / (dx ** 2 / aspect + dy ** 2 * aspect));
    const distance = Math.max(oval, ...nodes.slice(0, index + 1).map((other) => clearance(node, other, [dx, dy])));
    Object.assign(node, { x: dx * distance, y: dy * distance });
  });
  return nodes;
}

/** How far out along a direction a node must be to have passed another, or 0 if that is not in its way. */
function clearance(node, other, [dx, dy]) {
  const crossing = (middle, reach, step) => [(middle - reach) / step, (middle + reach) / step].sort((a, b) => a - b);
  const across = crossing(other.x, (node.width + other.width) / 2 + GAP, dx);
  const down = crossing(other.y, (node.height + other.height) / 2 + GAP, dy);
  const exit = Math.min(across[1], down[1]);
  return exit > Math.max(across[0], down[0], 0) ? exit : 0;
}
