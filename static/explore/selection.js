// An area of the map, which /search takes as a filter. A straight drag makes a box, and any other a lasso.

import { announce, byId, phrase } from "./page.js";

const MOST_CORNERS = 60;

export class Selection {
  /** In cells. The squares of `level` whose middles lie within are selected. */
  #corners = null;
  #level = 0;
  #isComplete = false;
  #anchor = null;

  constructor(stage) {
    this.stage = stage;
    stage.filters.add((work) => !this.#corners || this.#holds(work));
    stage.overlays.add((pen) => this.#draw(pen));
    byId("select").addEventListener("click", () => (this.isArmed ? this.clear() : this.#arm(true)));
    byId("select-view").addEventListener("click", () => {
      const [left, top, right, bottom] = stage.view.camera.box();
      this.#finish(box([left, top], [right, bottom]));
      byId("selected").focus();
    });
    byId("unselect").addEventListener("click", () => (this.clear(), byId("select").focus()));
  }

  get isArmed() {
    return byId("select").getAttribute("aria-pressed") === "true";
  }

  get isMade() {
    return this.#isComplete;
  }

  clear() {
    this.#corners = this.#anchor = null;
    this.#isComplete = false;
    this.#arm(false);
  }

  /** Returns what to do with each further point of the drag, and with null at its end. */
  lasso(start) {
    const { camera, level } = this.stage.view;
    const trail = [camera.toWorld(...start)];
    this.#level = level;
    return (point) => {
      if (point) trail.push(camera.toWorld(...point));
      const chord = distance(trail[0], trail.at(-1));
      const length = trail.reduce((sum, corner, index) => sum + distance(corner, trail[index - 1] ?? corner), 0);
      const thinned = trail.filter((_, index) => index % Math.ceil(trail.length / MOST_CORNERS) === 0);
      this.#corners = length <= 1.12 * chord || trail.length < 3 ? box(trail[0], trail.at(-1)) : thinned;
      if (!point) this.#finish(this.#corners);
    };
  }

  /** For the keyboard: the box from where the run of steps began to this work. */
  extend(from, to) {
    this.#anchor ??= from.spot.middle;
    const half = 2 ** this.stage.view.level / 2;
    const corner = (pick, margin) => [0, 1].map((axis) => pick(this.#anchor[axis], to.spot.middle[axis]) + margin);
    this.#finish(box(corner(Math.min, -half), corner(Math.max, half)));
  }

  #arm(isArmed) {
    byId("select").setAttribute("aria-pressed", isArmed);
    byId("selecting").hidden = !isArmed;
    byId("selection").hidden = isArmed || !this.#isComplete;
    if (isArmed) announce(byId("selecting").firstElementChild.textContent);
    this.stage.redraw();
  }

  async #finish(corners) {
    const { scene, level } = this.stage.view;
    this.#corners = corners;
    this.#level = level;
    this.#isComplete = true;
    this.#arm(false);
    const outline = corners.flat().map((part) => Number((part / 2 ** level).toFixed(2)));
    const parameters = new URLSearchParams(scene.search);
    // A map of one search lies within that search's own areas already.
    if (scene.isGathered) parameters.delete("area");
    parameters.append(
      "area",
      [scene.arrangement, level, outline.join("_"), ...(scene.isGathered ? [scene.search] : [])].join("~"),
    );
    byId("selected").href = `${scene.urls.search}?${parameters}`;
    byId("selected-count").textContent = "…";
    const answer = await fetch(`${scene.urls.tally}?${parameters}`)
      .then((response) => response.json())
      .catch(() => ({}));
    if (this.#corners !== corners) return;
    byId("selected-count").textContent = answer.text ?? answer.error ?? "";
    announce(answer.text ? phrase("selected", { works: answer.text }) : answer.error);
  }

  #holds(work) {
    const side = 2 ** this.#level;
    const [x, y] = [work.x, work.y].map((part) => (Math.floor(part / side) + 0.5) * side);
    let isInside = false;
    this.#corners.forEach(([ax, ay], index) => {
      const [bx, by] = this.#corners.at(index - 1);
      if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) isInside = !isInside;
    });
    return isInside;
  }

  #draw(pen) {
    if (!this.#corners) return;
    const points = this.#corners.map((corner) => this.stage.view.camera.toScreen(...corner));
    pen.path(points, pen.paper, 5, true);
    pen.path(points, pen.accent, 2, true);
  }
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const box = ([left, top], [right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
