// Fetches what lies in view, tile by tile, and remembers the recent ones.

const MOST_KEPT = 600;
const MOST_ASKED = 64;
const RETRY_MS = 3000;
const SQUARES = 8;

export const sideOfTile = (level) => SQUARES * 2 ** level;

/** Level, x and y of each tile that meets both boxes. */
export function tilesIn(level, box, bounds) {
  const side = sideOfTile(level);
  const tiles = [];
  for (let y = Math.floor(Math.max(box[1], bounds[1]) / side); y * side < Math.min(box[3], bounds[3]); y++) {
    for (let x = Math.floor(Math.max(box[0], bounds[0]) / side); x * side < Math.min(box[2], bounds[2]); x++) {
      tiles.push([level, x, y]);
    }
  }
  return tiles;
}

export class Tiles {
  #kept = new Map();
  isBusy = false;
  hasFailed = false;

  constructor(url, onAnswer) {
    Object.assign(this, { url, onAnswer });
  }

  get(tile) {
    return this.#kept.get(tile.join("_"));
  }

  /** One request at a time, so that what has already passed out of view is never asked for. */
  async want(tiles) {
    const missing = tiles.filter((tile) => !this.get(tile)).slice(0, MOST_ASKED);
    if (missing.length && !this.isBusy) await this.fetch(missing);
  }

  async fetch(tiles) {
    const names = tiles.slice(0, MOST_ASKED).map((tile) => tile.join("_"));
    this.isBusy = true;
    let answer = null;
    try {
      answer = await (await fetch(`${this.url}&tiles=${names}`)).json();
      answer.tiles.forEach((contents, index) => this.#kept.set(names[index], contents));
      for (const name of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#kept.delete(name);
      this.hasFailed = false;
    } catch {
      this.hasFailed = true;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.isBusy = false;
    this.onAnswer(answer);
  }
}
