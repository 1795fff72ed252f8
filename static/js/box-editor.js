// Lets a visitor set a box on a picture: by dragging, by pressing two corners in turn, or with arrow keys.

const FIRST_BOX = "0.25,0.25,0.5,0.5";
const SMALLEST_SIDE = 0.02;
const KEY_STEP = 0.02;
const DRAG_PIXELS = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const within = (value, most = 1) => Math.min(Math.max(value, 0), most);

class BoxEditor extends HTMLElement {
  connectedCallback() {
    this.sheet = this.querySelector(".sheet");
    this.handles = [...this.querySelectorAll(".corner")];
    this.field = this.querySelector("[name=box]");
    this.given = this.field.value || FIRST_BOX;

    this.querySelector("[aria-haspopup]").addEventListener("click", () => this.open());
    this.sheet.addEventListener("pointerdown", (event) => this.press(event));
    this.sheet.addEventListener("pointermove", (event) => this.follow(event));
    this.sheet.addEventListener("pointerup", (event) => this.release(event));
    this.sheet.addEventListener("keydown", (event) => this.nudge(event));
  }

  open() {
    const picture = this.querySelector("img");
    this.sheet.style.setProperty("--shape", picture.getAttribute("width") / picture.getAttribute("height"));
    const [x, y, width, height] = this.given.split(",").map(Number);
    this.corners = [[x, y], [x + width, y + height]];
    this.held = null;
    this.show();
    this.querySelector("dialog").showModal();
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.sheet.getBoundingClientRect();
    return [within((clientX - left) / width), within((clientY - top) / height)];
  }

  press(event) {
    if (event.button) return;
    this.sheet.setPointerCapture(event.pointerId);
    // A corner that is still held was left by a first press, and this one puts it down.
    this.firstPress = this.held === null ? event : null;
    this.held ??= this.handles.indexOf(event.target);
    if (this.held < 0) {
      this.corners[0] = this.pointOf(event);
      this.held = 1;
    }
    this.follow(event);
  }

  follow(event) {
    if (this.held === null) return;
    this.corners[this.held] = this.pointOf(event);
    this.show();
  }

  release({ clientX, clientY }) {
    const start = this.firstPress;
    if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_PIXELS) return;
    this.held = null;
    this.announce();
  }

  nudge(event) {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const corner = this.handles.indexOf(event.target);
    this.corners[corner] = this.corners[corner].map((value, axis) => within(value + KEY_STEP * direction[axis]));
    this.held = null;
    this.show();
    this.announce();
  }

  get box() {
    const [[x, width], [y, height]] = [0, 1].map((axis) => {
      const [from, to] = this.corners.map((corner) => corner[axis]);
      const length = Math.max(Math.abs(to - from), SMALLEST_SIDE);
      return [within(Math.min(from, to), 1 - length), length];
    });
    return { x, y, width, height };
  }

  show() {
    for (const [name, value] of Object.entries(this.box)) this.sheet.style.setProperty(`--${name}`, value);
    this.corners.forEach(([x, y], corner) => {
      Object.assign(this.handles[corner].style, { left: `${100 * x}%`, top: `${100 * y}%` });
    });
    this.field.value = Object.values(this.box).map((value) => Math.floor(value * 1000 + 0.01) / 1000).join();
  }

  announce() {
    const { x, y, width, height } = this.box;
    const edges = { left: x, right: x + width, top: y, bottom: y + height };
    const status = this.querySelector("[aria-live]");
    status.textContent = status.dataset.wording.replace(/{(\w+)}/g, (_, edge) => Math.round(100 * edges[edge]));
  }
}

customElements.define("box-editor", BoxEditor);
