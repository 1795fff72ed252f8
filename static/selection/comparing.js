// Ties the two viewers together on request. They then keep their offset, so two details can be lined up first.

import "../js/deep-zoom.js";

const sides = [...document.querySelectorAll(".sides deep-zoom")];
const together = document.getElementById("together");
let untie = null;

// As shares of the picture and of its whole view, since the two pictures differ in shape.
function viewOf({ viewport, world }) {
  const centre = viewport.getCenter();
  return [centre.x, centre.y / world.getHomeBounds().height, Math.log(viewport.getZoom() / viewport.getHomeZoom())];
}

function setView({ viewport, world }, [x, y, closeness]) {
  viewport.zoomTo(Math.exp(closeness) * viewport.getHomeZoom());
  viewport.panTo(new OpenSeadragon.Point(x, y * world.getHomeBounds().height));
}

function tieUp(viewers) {
  const starts = viewers.map(viewOf);
  let isFollowing = false;
  const follow = ({ eventSource }) => {
    if (isFollowing) return;
    const leader = viewers.indexOf(eventSource);
    // A zoom about a point settles its centre only after the event.
    queueMicrotask(() => {
      isFollowing = true;
      const view = viewOf(eventSource).map((value, n) => value - starts[leader][n] + starts[1 - leader][n]);
      setView(viewers[1 - leader], view);
      isFollowing = false;
    });
  };
  const each = (method) => viewers.forEach((viewer) => ["zoom", "pan"].forEach((type) => viewer[method](type, follow)));
  each("addHandler");
  return () => each("removeHandler");
}

async function update() {
  const viewers = await Promise.all(sides.map((side) => (side.hasAttribute("eager") ? side.open() : null)));
  untie?.();
  untie = together.checked && viewers.every(Boolean) ? tieUp(viewers) : null;
}

together?.addEventListener("change", update);
if (together?.checked) update();

// A picture behind a notice is fetched only once it is asked for.
for (const notice of document.querySelectorAll(".sides details")) {
  notice.addEventListener("toggle", () => {
    notice.querySelector("deep-zoom").setAttribute("eager", "");
    update();
  });
}
