// The one renderer. A view says where its works belong, as *spots*; the stage moves them there and draws them.
//
// A spot is {work, group, x, y, size, phase}, in pixels, and perhaps {opacity, tilt}. `group` is the works that
// share its sprite sheet. A work glides when its `phase` changes. `tilt` is a 2 x 2 matrix.

import { clamp, remainder } from "./motion.js";
import { Pen } from "./pen.js";
import { Sprites } from "./sprites.js";

const GLIDE_MS = 650;
const FADE_MS = 450;
const DIMMED = 0.16;
const RAISED_SIZE = 112;
const REACH = 12;

export const sidesOf = ({ ratio }, size) => (ratio > 1 ? [size, size / ratio] : [size * ratio, size]);

/** 1 for a work that is seen head on, 0 edge on, and negative from behind. */
export const facingOf = ([a, b, c, d]) => a * d - b * c;

const eased = (value, goal, ms) =>
  Math.abs(value - goal) < 0.02 ? goal : goal + (value - goal) * remainder(ms, FADE_MS);

export class Stage extends EventTarget {
  width = 1;
  height = 1;
  view = null;
  /** By picture id, each work as it was last drawn. */
  actors = new Map();
  hovered = null;
  chosen = null;
  /** Functions that can dim a work, and functions that draw over the works. */
  filters = new Set([(work) => work.lit]);
  overlays = new Set();
  #isDue = false;
  #lastFrame = 0;

  constructor(canvas, sheets) {
    super();
    this.canvas = canvas;
    this.pen = new Pen(canvas);
    this.sprites = new Sprites(sheets, () => this.redraw());
    this.resize();
    new ResizeObserver(() => this.resize()).observe(canvas);
    const restyle = () => (this.pen.readTheme(), this.redraw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
    document.fonts.addEventListener("loadingdone", restyle);
  }

  show(view) {
    this.view = view;
    this.hovered = null;
    this.redraw();
  }

  redraw() {
    if (this.#isDue || !this.view) return;
    this.#isDue = true;
    requestAnimationFrame((now) => {
      this.#isDue = false;
      this.#draw(now);
    });
  }

  /** The work at a point or, since fingers are blunt, the nearest within reach of it. */
  actorAt(x, y) {
    const gap = (actor) => {
      const [width, height] = sidesOf(actor.work, actor.size);
      const [across, , , down] = actor.spot.tilt ?? [1, 0, 0, 1];
      return Math.max(Math.abs(x - actor.x) - (width * across) / 2, Math.abs(y - actor.y) - (height * down) / 2);
    };
    return this.facing.filter((actor) => gap(actor) < REACH).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** The works that are not seen from behind. */
  get facing() {
    return [...this.actors.values()].filter(({ spot: { tilt } }) => !tilt || facingOf(tilt) > 0);
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || (width === this.width && height === this.height)) return;
    const wasHome = this.view?.isHome;
    Object.assign(this, { width, height, density: Math.min(devicePixelRatio, 2) });
    this.canvas.width = Math.round(width * this.density);
    this.canvas.height = Math.round(height * this.density);
    if (wasHome) this.view.camera.jump(this.view.home());
    // At once, since a canvas is black after a change of size.
    this.view ? this.#draw(performance.now()) : this.#clear();
  }

  #clear() {
    const { context, wall } = this.pen;
    context.setTransform(this.density, 0, 0, this.density, 0, 0);
    Object.assign(context, { globalAlpha: 1, fillStyle: wall });
    context.fillRect(0, 0, this.width + 1, this.height + 1);
  }

  #draw(now) {
    const { view, pen } = this;
    const ms = clamp(now - this.#lastFrame, 1, 50);
    this.#lastFrame = now;
    this.isMoving = [view.camera.advance(ms), view.advance()].some(Boolean);
    const actors = new Map();
    for (const spot of view.spots()) actors.set(spot.work.id, this.#act(spot, now, ms));
    this.actors = actors;

    this.#clear();
    view.drawUnder(pen);
    for (const actor of this.actors.values()) if (!actor.rise) this.#drawActor(actor, now);
    pen.context.globalAlpha = 1;
    view.drawOver(pen);
    for (const overlay of this.overlays) overlay(pen);
    for (const actor of this.actors.values()) if (actor.rise) this.#drawActor(actor, now);
    pen.context.globalAlpha = 1;
    this.#drawCaption();

    this.sprites.fetchWanted();
    if (this.isMoving) this.redraw();
    this.dispatchEvent(new Event("drawn"));
  }

  /** Brings a work one frame nearer to its spot. What is left of the way is an offset, so it follows the camera. */
  #act(spot, now, ms) {
    const { work } = spot;
    let isLit = true;
    for (const filter of this.filters) isLit &&= filter(work, spot);
    const rise = Number(work.id === this.hovered?.id || work.id === this.chosen?.id);
    const light = isLit || rise ? 1 : DIMMED;
    const actor = this.actors.get(work.id) ?? { spot, offset: [0, 0, 0], movedAt: -Infinity, light, rise: 0 };
    if (actor.spot.phase !== spot.phase) {
      Object.assign(actor, { offset: [actor.x - spot.x, actor.y - spot.y, actor.size - spot.size], movedAt: now });
    }
    const left = remainder(now - actor.movedAt, GLIDE_MS);
    actor.light = eased(actor.light, light, ms);
    actor.rise = eased(actor.rise, rise, ms);
    actor.spot = spot;
    actor.work = work;
    actor.x = spot.x + actor.offset[0] * left;
    actor.y = spot.y + actor.offset[1] * left;
    actor.size = spot.size + actor.offset[2] * left;
    this.isMoving ||= left > 0 || actor.light !== light || actor.rise !== rise;
    return actor;
  }

  #raisedSize({ size, rise }) {
    return size + rise * Math.max(Math.min(RAISED_SIZE, 3 * size) - size, 6);
  }

  #drawActor(actor, now) {
    const { pen, density } = this;
    const { context } = pen;
    const { work, spot } = actor;
    const size = this.#raisedSize(actor);
    if (actor.x < -size || actor.y < -size || actor.x > this.width + size || actor.y > this.height + size) return;
    // One raised picture is not worth a larger sheet of its whole group.
    const pixels = actor.rise === 1 ? Infinity : spot.size * density;
    const sprite = work.thumbnail && this.sprites.find(work, spot.group, pixels, now);
    if (sprite) actor.shownAt ??= now;
    const unseen = sprite ? remainder(now - actor.shownAt, FADE_MS) : 1;
    this.isMoving ||= sprite && unseen > 0;

    // Edges on whole pixels are crisper.
    const snap = (length) => Math.round(length * density) / density;
    const [width, height] = sidesOf(work, size).map((side) => Math.max(snap(side), 1));
    let [left, top] = [snap(actor.x - width / 2), snap(actor.y - height / 2)];
    if (spot.tilt) {
      const [a, b, c, d] = spot.tilt.map(
        (part, index) => density * (part + actor.rise * (Number(index % 3 === 0) - part)),
      );
      context.setTransform(a, b, c, d, density * actor.x, density * actor.y);
      [left, top] = [-width / 2, -height / 2];
    }
    const opacity = actor.light * Math.max(spot.opacity ?? 1, actor.rise);
    if (actor.rise) this.#drawMount(actor, left, top, width, height);
    if (unseen) {
      context.globalAlpha = opacity * unseen;
      context.fillStyle = pen.line;
      context.fillRect(left, top, width, height);
    }
    if (sprite) {
      context.globalAlpha = opacity * (1 - unseen);
      context.drawImage(sprite.file.bitmap, ...sprite.area, left, top, width, height);
    }
    if (!work.thumbnail) pen.veil(left + width / 2, top + height / 2, Math.min(size * 0.6, 40));
    if (spot.tilt) context.setTransform(density, 0, 0, density, 0, 0);
  }

  #drawMount({ work, rise }, left, top, width, height) {
    const { context, raised, accent } = this.pen;
    context.save();
    Object.assign(context, {
      globalAlpha: rise,
      shadowColor: "#0007",
      shadowBlur: 18 * this.density,
      shadowOffsetY: 4 * this.density,
    });
    context.fillStyle = work.id === this.chosen?.id ? accent : raised;
    context.fillRect(left - 3, top - 3, width + 6, height + 6);
    context.restore();
  }

  #drawCaption() {
    const actor = this.actors.get(this.hovered?.id);
    if (!actor || actor.work.id === this.chosen?.id) return;
    const { pen } = this;
    const font = `500 13px ${pen.sans}`;
    const title = pen.shortened(actor.work.title, font, 300);
    const margin = pen.width(title, font) / 2 + 16;
    const drop = sidesOf(actor.work, this.#raisedSize(actor))[1] / 2 + 22;
    const y = actor.y + (actor.y + drop + 16 < this.height ? drop : -drop);
    pen.plate(title, clamp(actor.x, margin, this.width - margin), y, font, 26, { fill: pen.ink, colour: pen.paper });
  }
}
