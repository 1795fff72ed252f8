// The words on the map: the names of neighbourhoods, and the marks along the axes.

import { clamp } from "../motion.js";

export const AXIS_ROOM = 34;
const NAME_GAP = 2.7;
const REPEAT_GAP = 420;
const FEW_HITS = 0.2;
const MARK_GAP = 22;

/** The weightiest names that leave each other room, and hide none of a few hits. Returns those drawn. */
export function drawNames(pen, { camera, stage }, names) {
  const size = stage.width < 600 ? 14 : 18;
  const font = `500 ${size}px ${pen.serif}`;
  const hits = [...stage.actors.values()].filter(({ work }) => work.lit);
  const precious = hits.length < FEW_HITS * stage.actors.size ? hits : [];
  const shown = [];
  for (const name of names.toSorted((a, b) => b.weight - a.weight)) {
    const [trueX, y] = camera.toScreen(...name.point);
    const text = pen.shortened(name.text, font, 200);
    const width = pen.width(text, font);
    // A name stays whole for as long as its place is in view.
    const edge = width / 2 + size;
    const x = trueX + clamp(clamp(trueX, edge, stage.width - edge) - trueX, -edge, edge);
    const crowds = (other) =>
      (Math.abs(other.x - x) < (other.width + width) / 2 + NAME_GAP * size &&
        Math.abs(other.y - y) < NAME_GAP * size) ||
      (other.text === text && Math.hypot(other.x - x, other.y - y) < REPEAT_GAP);
    const covers = (hit) => Math.abs(hit.x - x) < edge + hit.size / 3 && Math.abs(hit.y - y) < size + hit.size / 3;
    if (!shown.some(crowds) && !precious.some(covers)) shown.push({ text, x, y, width });
  }
  for (const { text, x, y } of shown) pen.plate(text, x, y, font, size + 10);
  return shown;
}

export function drawShelfTitle(pen, { camera, scene, level }) {
  if (!scene.shelf) return;
  const side = 2 ** level;
  const [x, y] = camera.toScreen(...scene.shelf.bounds.slice(0, 2).map((edge) => Math.floor(edge / side) * side));
  const font = `500 12px ${pen.sans}`;
  pen.plate(
    scene.shelf.title,
    Math.max(x, scene.axes[1] ? AXIS_ROOM + 8 : 8) + pen.width(scene.shelf.title, font) / 2 + 9,
    y - 12,
    font,
    22,
  );
}

export function drawGridLines(pen, view) {
  if (!view.scene.axes[0]?.is_scale) return;
  for (const { at } of marksOn(pen, view, 0))
    pen.path(
      [
        [at, 0],
        [at, view.stage.height],
      ],
      pen.line,
    );
}

/** Each is a strip along an edge. The upright one is drawn like the other, on a canvas that is turned. */
export function drawAxes(pen, view) {
  const { context } = pen;
  const { width, height } = view.stage;
  for (const [index, axis] of [...view.scene.axes.entries()].reverse()) {
    const length = index ? height : width;
    context.save();
    index ? context.transform(0, -1, 1, 0, 0, height) : context.translate(0, height - AXIS_ROOM);
    context.fillStyle = pen.paper;
    context.fillRect(0, 0, length, AXIS_ROOM);
    pen.path(
      [
        [0, index ? AXIS_ROOM : 0],
        [length, index ? AXIS_ROOM : 0],
      ],
      pen.line,
    );
    for (const { at, text } of marksOn(pen, view, index)) {
      pen.path(
        [
          [at, index ? AXIS_ROOM - 5 : 0],
          [at, index ? AXIS_ROOM : 5],
        ],
        pen.edge,
      );
      pen.text(text, at, AXIS_ROOM / 2 + 1, markFont(pen), pen.ink);
    }
    pen.text(titleOf(axis), length - 12, AXIS_ROOM / 2 + 1, titleFont(pen), pen.accent, "right");
    context.restore();
  }
}

const markFont = (pen) => `13px ${pen.sans}`;
const titleFont = (pen) => `600 11px ${pen.sans}`;
const titleOf = (axis) => axis.title.toLocaleUpperCase();

/** The most important marks that leave each other room, with their distances along the strip. */
function marksOn(pen, { camera, scene, stage }, index) {
  const axis = scene.axes[index];
  const placed = [];
  for (const [position, text] of axis.marks.toSorted((a, b) => b[2] - a[2])) {
    const at = index ? stage.height - camera.toScreen(0, position)[1] : camera.toScreen(position, 0)[0];
    const reach = pen.width(text, markFont(pen)) / 2;
    const gap = axis.is_scale ? 2 * MARK_GAP : MARK_GAP;
    if (placed.every((other) => Math.abs(other.at - at) > other.reach + reach + gap)) placed.push({ at, text, reach });
  }
  const end = (index ? stage.height : stage.width) - pen.width(titleOf(axis), titleFont(pen)) - 24;
  return placed.filter(({ at, reach }) => at - reach > (index ? AXIS_ROOM : 0) && at + reach < end);
}
