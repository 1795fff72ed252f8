// The keyword map. A word lies where its works do. Pointing at a word lights its works, and at a work, its words.

import { clamp } from "./motion.js";
import { byId } from "./page.js";

export class Keywords {
  #pointed = null;
  #links = [];
  #marked = null;

  constructor(stage) {
    this.stage = stage;
    stage.filters.add((work) => this.#pointed === null || work.keywords.includes(this.#pointed));
    stage.addEventListener("drawn", () => this.#follow());
    const panel = byId("keywords");
    const point = (link) => {
      this.#pointed = link ? Number(link.dataset.code) : null;
      stage.redraw();
    };
    panel.addEventListener(
      "pointerover",
      (event) => event.pointerType === "touch" || point(event.target.closest("[data-code]")),
    );
    panel.addEventListener("focusin", ({ target }) => point(target.matches("[data-code]:focus-visible") && target));
    for (const type of ["pointerleave", "focusout"]) panel.addEventListener(type, () => point(null));
    new ResizeObserver(() => this.layOut()).observe(panel);
    document.fonts.addEventListener("loadingdone", () => this.layOut());
  }

  /** The commonest words are the largest, and have first choice of place. */
  layOut() {
    const cloud = byId("cloud");
    this.#pointed = this.#marked = null;
    this.#links = [...(cloud?.querySelectorAll("a") ?? [])].sort((a, b) => b.dataset.count - a.dataset.count);
    if (!this.#links.length || !this.stage.view) return;
    for (const link of this.#links)
      link.style.setProperty("--weight", Math.sqrt(link.dataset.count / this.#links[0].dataset.count));
    cloud.classList.add("is-placed");
    const room = [cloud.clientWidth, cloud.clientHeight];
    const sizes = this.#links.map((link) => [link.offsetWidth, link.offsetHeight]);
    const taken = [];
    this.#links.forEach((link, index) => {
      const wanted = this.#share(link.dataset.x, link.dataset.y).map((share, axis) => share * room[axis]);
      const corner = freeCorner(wanted, sizes[index], room, taken);
      link.parentElement.classList.toggle("is-crowded-out", !corner);
      if (!corner) return;
      taken.push({ corner, size: sizes[index] });
      link.style.translate = `${corner[0]}px ${corner[1]}px`;
    });
  }

  #share(x, y) {
    const [left, top, right, bottom] = this.stage.view.scene.bounds;
    return [clamp((x - left) / (right - left), 0, 1), clamp((y - top) / (bottom - top), 0, 1)];
  }

  #follow() {
    const { view, hovered, chosen } = this.stage;
    const frame = byId("in-view");
    if (frame && view.tiles) {
      const box = view.camera.box();
      const [left, top, right, bottom] = [...this.#share(box[0], box[1]), ...this.#share(box[2], box[3])];
      frame.hidden = (right - left) * (bottom - top) > 0.9;
      frame.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    }
    const work = hovered ?? chosen;
    if (work === this.#marked) return;
    this.#marked = work;
    for (const link of this.#links)
      link.classList.toggle("is-marked", Boolean(work?.keywords.includes(Number(link.dataset.code))));
  }
}

/** Spirals out from the wanted middle until a box of this size touches no other. */
function freeCorner(middle, size, room, taken) {
  for (let step = 0; step < 2500; step++) {
    const offset = [Math.cos(step * 2.4), Math.sin(step * 2.4)].map((part) => part * 7 * Math.sqrt(step));
    const corner = size.map((side, axis) =>
      Math.round(clamp(middle[axis] + offset[axis] - side / 2, 0, room[axis] - side)),
    );
    const meets = (other) =>
      size.every(
        (side, axis) =>
          corner[axis] < other.corner[axis] + other.size[axis] && other.corner[axis] < corner[axis] + side,
      );
    if (!taken.some(meets)) return corner;
  }
}
