// The pixels of the works: small ones from sprite sheets, large ones from their own thumbnails.

const MOST_LOADING = 5;
const MOST_PIXELS = 40e6;
const THUMBNAIL = 512;
const TOLERATED_STRETCH = 1.35;
const RETRY_MS = 15_000;

export class Sprites {
  #ofPicture = new Map();
  #files = new Map();
  #wanted = new Map();
  #loading = 0;

  constructor({ columns, urls }, onLoad) {
    Object.assign(this, { columns, urls, onLoad, sizes: [...Object.keys(urls).map(Number), THUMBNAIL] });
  }

  get isBusy() {
    return this.#loading > 0;
  }

  /** The best there is for drawing a work so large. If that is too coarse, its group's sheet is noted as wanted. */
  find(work, group, pixels, now) {
    const size = this.sizes.find((size) => size * TOLERATED_STRETCH >= pixels) ?? THUMBNAIL;
    const sprites = this.#ofPicture.get(work.id);
    const fitting = sprites?.find((sprite) => sprite.size >= size);
    if (!fitting)
      size === THUMBNAIL
        ? this.#wanted.set(work, size)
        : this.#wanted.set(group, Math.max(size, this.#wanted.get(group) ?? 0));
    const sprite = fitting ?? sprites?.at(-1);
    if (sprite) sprite.file.usedAt = now;
    return sprite;
  }

  /** Fetches some of what the last frame wanted. What has passed out of view since is never asked for. */
  fetchWanted() {
    for (const [subject, size] of this.#wanted) {
      if (this.#loading >= MOST_LOADING) break;
      const works = size === THUMBNAIL ? [subject] : subject.filter((work) => work.thumbnail);
      const url =
        size === THUMBNAIL ? subject.thumbnail : `${this.urls[size]}?pictures=${works.map((work) => work.id)}`;
      if (!this.#files.has(url)) this.#load(url, works, size);
    }
    this.#wanted.clear();
  }

  async #load(url, works, size) {
    const file = { works, usedAt: performance.now() };
    this.#files.set(url, file);
    this.#loading += 1;
    try {
      file.bitmap = await createImageBitmap(await (await fetch(url)).blob());
      works.forEach((work, slot) => this.#add(work, { file, size, area: this.#area(file.bitmap, slot, size) }));
      this.#trim();
    } catch {
      setTimeout(() => this.#files.delete(url), RETRY_MS);
    }
    this.#loading -= 1;
    this.onLoad();
  }

  #area(bitmap, slot, size) {
    if (size === THUMBNAIL) return [0, 0, bitmap.width, bitmap.height];
    // Half a pixel in, or the neighbouring slots would bleed through.
    return [(slot % this.columns) * size + 0.5, Math.floor(slot / this.columns) * size + 0.5, size - 1, size - 1];
  }

  #add(work, sprite) {
    const sprites = [...(this.#ofPicture.get(work.id) ?? []), sprite];
    this.#ofPicture.set(
      work.id,
      sprites.sort((a, b) => a.size - b.size),
    );
  }

  #trim() {
    const loaded = [...this.#files].filter(([, file]) => file.bitmap).sort(([, a], [, b]) => b.usedAt - a.usedAt);
    let pixels = 0;
    for (const [url, file] of loaded) {
      pixels += file.bitmap.width * file.bitmap.height;
      if (pixels < MOST_PIXELS || performance.now() - file.usedAt < 1000) continue;
      for (const { id } of file.works)
        this.#ofPicture.set(
          id,
          this.#ofPicture.get(id).filter((sprite) => sprite.file !== file),
        );
      file.bitmap.close();
      this.#files.delete(url);
    }
  }
}
