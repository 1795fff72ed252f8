// The keyboard: arrows go from work to work, and the view follows.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 2, "=": 2, "-": 0.5 };

export function followKeys(stage, on) {
  stage.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !stage.view) return;
    const current = stage.actors.get(stage.chosen?.id);
    if (event.key in DIRECTIONS)
      step(stage, current, DIRECTIONS[event.key], (next) => on.step(current, next, event.shiftKey));
    else if (event.key in ZOOMS) on.zoom(ZOOMS[event.key]);
    else if (event.key === "0" || event.key === "Home") on.home();
    else if (event.key === "Enter") on.enter();
    else if (event.key === "Escape") on.escape();
    else return;
    event.preventDefault();
    stage.redraw();
  });
}

/** The first step chooses the work in the middle. Where none lies ahead, the view moves on instead. */
function step(stage, current, [dx, dy], choose) {
  const from = current ?? { x: stage.width / 2, y: stage.height / 2 };
  const cost = ({ x, y }) => {
    const [ahead, aside] = [(x - from.x) * dx + (y - from.y) * dy, Math.abs((x - from.x) * dy - (y - from.y) * dx)];
    if (!current) return Math.hypot(ahead, aside);
    return ahead > Math.max(1, aside / 2) ? ahead + 2 * aside : Infinity;
  };
  const next = stage.facing.filter((actor) => cost(actor) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
  const { camera } = stage.view;
  if (next) choose(next);
  else
    camera.glide({
      x: camera.x + (dx * stage.width) / 4 / camera.scale,
      y: camera.y + (dy * stage.height) / 4 / camera.scale,
    });
}
