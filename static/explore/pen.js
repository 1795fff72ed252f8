// Draws on the canvas in the page's own colours and type.

const COLOURS = ["paper", "raised", "wall", "ink", "quiet", "line", "edge", "accent"];
const VEIL = new Path2D("M2.5 12C7 4 17 4 21.5 12 17 20 7 20 2.5 12zM4 20 20 4");

export class Pen {
  #widths = new Map();

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
    this.readTheme();
  }

  /** A custom property is only text until it is used, so each is tried on the canvas itself. */
  readTheme() {
    const style = getComputedStyle(this.canvas);
    for (const name of COLOURS) {
      this.canvas.style.color = `var(--${name})`;
      this[name] = style.color;
    }
    this.serif = style.getPropertyValue("--serif");
    this.sans = style.getPropertyValue("--sans");
    this.#widths.clear();
  }

  width(text, font) {
    const key = font + text;
    if (!this.#widths.has(key)) {
      this.context.font = font;
      this.#widths.set(key, this.context.measureText(text).width);
    }
    return this.#widths.get(key);
  }

  shortened(text, font, room) {
    const width = this.width(text, font);
    return width <= room ? text : `${text.slice(0, Math.floor((text.length * room) / width) - 2).trimEnd()}…`;
  }

  text(text, x, y, font, colour, align = "center") {
    Object.assign(this.context, { font, fillStyle: colour, textAlign: align, textBaseline: "middle" });
    this.context.fillText(text, x, y);
  }

  /** Text on a rounded plate, which is legible over any picture. */
  plate(text, x, y, font, height, { fill = this.raised, colour = this.ink } = {}) {
    const { context } = this;
    const width = this.width(text, font) + height * 0.8;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    Object.assign(context, { fillStyle: fill, strokeStyle: this.line, lineWidth: 1 });
    context.fill();
    context.stroke();
    this.text(text, x, y + (font.includes(this.serif) ? 2 : 0.5), font, colour);
  }

  path(points, colour, width = 1, isClosed = false) {
    const { context } = this;
    context.beginPath();
    for (const point of points) context.lineTo(...point);
    if (isClosed) context.closePath();
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    context.stroke();
  }

  veil(x, y, size) {
    const { context } = this;
    context.save();
    context.translate(x - size / 2, y - size / 2);
    context.scale(size / 24, size / 24);
    Object.assign(context, { strokeStyle: this.quiet, lineWidth: 1.4, lineCap: "round" });
    context.stroke(VEIL);
    context.restore();
  }
}
