// The map. Each work has a cell. From afar, one work stands for a square of 2, 4, 8... cells a side.

import { clamp } from "../motion.js";
import { sidesOf } from "../stage.js";
import { Tiles, sideOfTile, tilesIn } from "../tiles.js";
import { AXIS_ROOM, drawAxes, drawGridLines, drawNames, drawShelfTitle } from "./lettering.js";
import { View } from "./view.js";

const SMALLEST_SQUARE = 20;
const USUAL_SMALLEST_SQUARE = 34;
const CAPTIONS_FROM = 170;
const FILL = 0.93;

export class MapView extends View {
  largestAtFirst = 200;
  #isOutdated = false;

  constructor(stage, scene) {
    super(stage, scene);
    this.bounds = scene.bounds;
    const parameters = `arrange=${scene.arrangement}${scene.isGathered ? "&only=1" : ""}&${scene.search}`;
    this.tiles = new Tiles(`${scene.urls.tiles}?${parameters}`, (answer) => {
      this.#isOutdated ||= Boolean(answer?.edition) && answer.edition !== scene.edition;
      stage.redraw();
    });
    this.names = new Tiles(`${scene.urls.names}?${parameters}`, () => stage.redraw());
    // The first sight is as rich as it can be, even if that takes squares a little smaller than usual.
    const { scale } = this.home();
    this.smallest = Math.min(USUAL_SMALLEST_SQUARE, 0.999 * scale * 2 ** levelFor(scale, SMALLEST_SQUARE));
  }

  get level() {
    return levelFor(this.camera.scale, this.smallest);
  }

  get isBusy() {
    return this.tiles.isBusy || this.names.isBusy;
  }

  home() {
    const { width, height } = this.stage;
    const [left, top, right, bottom] = this.bounds;
    const [besides, below] = [this.scene.axes[1], this.scene.axes[0]].map((axis) => (axis ? AXIS_ROOM : 0));
    const fits = [
      (width - besides - Math.min(0.08 * width, 120)) / (right - left),
      (height - below - 56) / (bottom - top),
    ];
    const scale = Math.min(...fits, this.largestAtFirst);
    return { x: (left + right - besides / scale) / 2, y: (top + bottom + below / scale) / 2, scale };
  }

  limits() {
    return {
      box: this.bounds,
      least: 0.75 * this.home().scale,
      most: 0.8 * Math.min(this.stage.width, this.stage.height) + 200,
    };
  }

  inView(level = this.level) {
    return tilesIn(level, this.camera.box(), this.bounds);
  }

  async prepare() {
    await this.tiles.want(this.inView());
  }

  /** Any tile's answer tells whether the map has changed. */
  async hasChanged() {
    if (!this.tiles.isBusy) await this.tiles.fetch([[0, 0, 0]]);
    return this.#isOutdated;
  }

  spots() {
    const { level } = this;
    const tiles = this.inView();
    this.tiles.want(tiles);
    const box = this.camera.box(2 ** level * this.camera.scale);
    return tiles.flatMap((tile) => this.#spotsIn(tile, box));
  }

  /** Until a tile has come, those above or below it fill in. */
  #spotsIn([level, x, y], box) {
    const side = sideOfTile(level);
    const area = [x * side, y * side, (x + 1) * side, (y + 1) * side];
    const isIn = (work, [left, top, right, bottom]) =>
      work.x >= left && work.x < right && work.y >= top && work.y < bottom;
    for (const nearby of [level, level + 1, level + 2, level - 1].filter((each) => each >= 0)) {
      const groups = tilesIn(nearby, area, this.bounds)
        .map((tile) => this.tiles.get(tile))
        .filter(Boolean);
      const spotsOf = (group) =>
        group
          .filter((work) => isIn(work, area) && (isIn(work, box) || !level))
          .map((work) => this.#spot(work, group, nearby));
      if (groups.length) return groups.flatMap(spotsOf);
    }
    return [];
  }

  #spot(work, group, level) {
    const side = 2 ** level;
    const middle = [(Math.floor(work.x / side) + 0.5) * side, (Math.floor(work.y / side) + 0.5) * side];
    const [x, y] = this.camera.toScreen(middle[0], middle[1]);
    const room = side * this.camera.scale;
    const caption = level ? 0 : 44 * clamp((room - CAPTIONS_FROM + 40) / 40, 0, 1);
    return {
      work,
      group,
      x,
      y: y - caption / 2,
      size: room * FILL - caption,
      phase: `${this.scene.edition} ${level}`,
      middle,
    };
  }

  nameNear({ x, y }) {
    const distance = (name) => Math.hypot(name.x - x, name.y - y);
    return this.shownNames?.filter((name) => distance(name) < 160).sort((a, b) => distance(a) - distance(b))[0]?.text;
  }

  drawUnder(pen) {
    drawGridLines(pen, this);
    if (this.scene.search && !this.scene.isGathered) this.#drawHalos(pen);
  }

  /** Dimming the others is not enough to make a dark picture stand out. */
  #drawHalos({ context, accent }) {
    context.fillStyle = accent;
    for (const { work, x, y, size, light } of this.stage.actors.values()) {
      if (!work.lit || light < 1) continue;
      const [width, height] = sidesOf(work, size).map((side) => side + 3);
      context.fillRect(x - width / 2, y - height / 2, width, height);
    }
  }

  drawOver(pen) {
    if (this.camera.scale >= CAPTIONS_FROM) this.#drawCaptions(pen);
    else if (!this.scene.axes.length && this.scene.count) {
      const tiles = this.inView(this.level + 1);
      if (this.stage.actors.size) this.names.want(tiles);
      this.shownNames = drawNames(
        pen,
        this,
        tiles.flatMap((tile) => this.names.get(tile) ?? []),
      );
    }
    drawShelfTitle(pen, this);
    drawAxes(pen, this);
  }

  #drawCaptions(pen) {
    const [title, byline] = [`450 16px ${pen.serif}`, `12px ${pen.sans}`];
    const room = this.camera.scale - 20;
    for (const { work, x, y, size, light } of this.stage.actors.values()) {
      const top = y + sidesOf(work, size)[1] / 2;
      pen.context.globalAlpha = light;
      pen.text(pen.shortened(work.title, title, room), x, top + 19, title, pen.ink);
      pen.text(pen.shortened(work.byline, byline, room), x, top + 35, byline, pen.quiet);
    }
    pen.context.globalAlpha = 1;
  }
}

const levelFor = (scale, smallest) => Math.max(0, Math.ceil(Math.log2(smallest / scale)));
