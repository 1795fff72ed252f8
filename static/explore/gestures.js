// Turns a mouse, a pen or fingers into hovering, tapping, dragging, pinching and zooming.

const TAP_SLOP = 6;
const DOUBLE_TAP_MS = 350;

/** `on.drag(point, event)` may return a function that takes the drag over: it gets each point, and null at the end. */
export function followGestures(stage, on) {
  const { canvas } = stage;
  const pointers = new Map();
  let press = null;
  let lastTap = null;

  const pointOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const middle = (a, b = a) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  const listen = (type, handle) =>
    canvas.addEventListener(type, (event) => stage.view && (handle(event, stage.view), stage.redraw()), {
      passive: false,
    });

  listen("pointerdown", (event, { camera }) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    camera.pan(0, 0);
    press?.taken?.(null);
    press = { start: pointOf(event), hasMoved: pointers.size > 1, speed: [0, 0], time: event.timeStamp };
  });

  listen("pointermove", (event, view) => {
    const point = pointOf(event);
    if (!pointers.has(event.pointerId)) return on.hover(point);
    if (!press.hasMoved) {
      if (distance(point, press.start) < TAP_SLOP) return;
      Object.assign(press, { hasMoved: true, taken: on.drag(press.start, event) });
      on.hover(null);
    }
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, point).values()];
    if (press.taken) return press.taken(point);
    const step = [0, 1].map((axis) => middle(...after)[axis] - middle(...before)[axis]);
    view.camera.pan(...step);
    if (after.length > 1)
      view.camera.jump(view.zoom(distance(...after) / (distance(...before) || 1), middle(...after)));
    const ms = Math.max(event.timeStamp - press.time, 4);
    press.speed = step.map((part, axis) => (after.length > 1 ? 0 : (press.speed[axis] + part / ms) / 2));
    press.time = event.timeStamp;
  });

  const release = (event, view) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    const { hasMoved, taken, speed, time, start } = press;
    press = null;
    if (taken) taken(null);
    else if (hasMoved && event.timeStamp - time < 80) view.camera.fling(...speed);
    else if (!hasMoved && event.type === "pointerup") {
      const isSecond = lastTap && event.timeStamp - lastTap.time < DOUBLE_TAP_MS && distance(start, lastTap.start) < 30;
      lastTap = isSecond ? null : { start, time: event.timeStamp };
      isSecond ? view.camera.glide(view.zoom(2, start)) : on.tap(start);
    }
  };
  listen("pointerup", release);
  listen("pointercancel", release);
  listen("pointerleave", () => on.hover(null));

  listen("wheel", (event, view) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small turns of the wheel, with the control key.
    const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.0022);
    view.camera.glide(view.zoom(Math.exp(-Math.max(-0.6, Math.min(turn, 0.6))), pointOf(event)));
    on.hover(null);
  });
}
