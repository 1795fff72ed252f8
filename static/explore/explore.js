// Puts the page together: the scene that the server describes, on the stage, with the ways to work it.

import { followGestures } from "./gestures.js";
import { followKeys } from "./keys.js";
import { Keywords } from "./keywords.js";
import { followLinks, load } from "./navigation.js";
import { addressWith, announce, byId, phrase } from "./page.js";
import { Selection } from "./selection.js";
import { Stage } from "./stage.js";
import { Forces } from "./views/forces.js";
import { MapView } from "./views/map.js";
import { Cylinder, Sphere, Wall } from "./views/solids.js";
import { Spiral } from "./views/spiral.js";

const VIEWS = { map: MapView, spiral: Spiral, forces: Forces, wall: Wall, cylinder: Cylinder, sphere: Sphere };
const CHECK_MS = 10_000;
const REST_MS = 300;

const readScene = () => JSON.parse(byId("scene").textContent);
const stage = new Stage(byId("canvas"), readScene().sheets);
const selection = new Selection(stage);
const keywords = new Keywords(stage);
let isChanging = false;
let coming;
let restTimer;

const go = followLinks(async (url) => {
  isChanging = true;
  byId("frame").ariaBusy = true;
  await load(url);
  await showScene();
  announce(byId("outcome").textContent);
});

/** A view of the page's scene, at the place that the address gives. */
function viewOfScene() {
  // What stands above the stage may just have changed its height.
  stage.resize();
  const scene = readScene();
  const view = new VIEWS[scene.view](stage, scene);
  const [x, y, span] = (new URL(location).searchParams.get("at") ?? "").split("_").map(parseFloat);
  view.camera.jump(view.home());
  if ([x, y, 1 / span].every(Number.isFinite)) view.camera.jump({ x, y, scale: shorterSide() / span });
  return view;
}

async function showScene() {
  const view = (coming = viewOfScene());
  await view.prepare();
  if (coming !== view) return;
  isChanging = false;
  selection.clear();
  stage.show(view);
  choose(null);
  keywords.layOut();
  byId("select").hidden = !isMap();
}

/** A map that stays open follows the collection: new works arrive, and withdrawn ones leave. */
async function followCollection() {
  const old = stage.view;
  const isAtRest = () => old === stage.view && !document.hidden && !isChanging && !selection.isArmed;
  if (!isMap() || !isAtRest() || !(await old.hasChanged()) || !isAtRest()) return;
  await load(location.href, (part) => part.id === "asking" || part.contains(document.activeElement));
  const view = viewOfScene();
  await view.prepare();
  if (!isAtRest()) return;
  if (view.scene.arrangement !== old.scene.arrangement) selection.clear();
  else if (!old.isHome) view.camera.jump(old.camera.aim);
  stage.show(view);
  keywords.layOut();
  if (!view.spots().some(({ work }) => work.id === stage.chosen?.id && work.thumbnail)) choose(null);
}

const isMap = () => stage.view instanceof MapView;
const shorterSide = () => Math.min(stage.width, stage.height);

/** The address keeps the visitor's place, in a form that suits any size of screen. */
function rememberPlace() {
  if (isChanging) return;
  const { camera, isHome } = stage.view;
  const at = [camera.x, camera.y, shorterSide() / camera.scale].map((part) => Number(part.toFixed(2))).join("_");
  history.replaceState(null, "", addressWith({ at: isHome ? null : at }));
}

stage.addEventListener("drawn", () => {
  const isBusy = isChanging || stage.sprites.isBusy || Boolean(stage.view.isBusy);
  if (byId("frame").ariaBusy !== String(isBusy)) byId("frame").ariaBusy = isBusy;
  byId("offline").hidden = !stage.view.tiles?.hasFailed;
  clearTimeout(restTimer);
  restTimer = setTimeout(rememberPlace, REST_MS);
});

function choose(actor) {
  const work = (stage.chosen = actor?.work ?? null);
  byId("chosen").hidden = !work;
  stage.redraw();
  if (!work) return;
  const among =
    isMap() && work.weight > 1
      ? phrase("among", { count: work.weight.toLocaleString(document.documentElement.lang) })
      : "";
  const veiled = work.thumbnail ? "" : phrase("veiled");
  Object.assign(byId("chosen-title"), { textContent: work.title, href: work.url });
  byId("chosen-byline").textContent = [veiled, work.byline].filter(Boolean).join(" · ");
  Object.assign(byId("chosen-picture"), { hidden: !work.thumbnail }, work.thumbnail && { src: work.thumbnail });
  Object.assign(byId("chosen-among"), { textContent: among, hidden: !among });
  byId("chosen-open").href = work.url;
  byId("chosen-like").href = around(work);
  byId("chosen").scrollIntoView({ block: "nearest" });
  announce(work.title, work.byline, veiled, among, stage.view.nameNear?.(actor), work.lit ? "" : phrase("unlit"));
}

const around = (work) => addressWith({ view: "spiral", centre: work.name, at: null, offset: null });
const canRecentre = (work) => stage.view instanceof Spiral && work !== stage.view.scene.works[0];

function zoom(factor) {
  const actor = stage.actors.get(stage.chosen?.id);
  stage.view.camera.glide(stage.view.zoom(factor, actor && [actor.x, actor.y]));
  announce(phrase(factor > 1 ? "closer" : "further"));
  stage.redraw();
}

function home() {
  stage.view.camera.glide(stage.view.home());
  announce(phrase("whole"));
  stage.redraw();
}

followGestures(stage, {
  hover(point) {
    stage.hovered = (point && !selection.isArmed && stage.actorAt(...point)?.work) || null;
    stage.canvas.classList.toggle("is-over-work", Boolean(stage.hovered));
  },
  tap(point) {
    const actor = stage.actorAt(...point);
    if (actor && canRecentre(actor.work)) return go(around(actor.work));
    if (actor && actor.work.id === stage.chosen?.id) return location.assign(actor.work.url);
    choose(actor);
    if (actor) stage.view.reveal(actor);
  },
  drag(point, event) {
    if (isMap() && (selection.isArmed || event.shiftKey)) return (choose(null), selection.lasso(point));
    const actor = stage.actorAt(...point);
    return actor && stage.view.grab?.(actor.work);
  },
});

followKeys(stage, {
  zoom,
  home,
  step(current, next, isExtending) {
    choose(next);
    stage.view.reveal(next);
    isMap() && isExtending ? selection.extend(current ?? next, next) : selection.clear();
  },
  enter() {
    if (selection.isMade) byId("selected").click();
    else if (stage.chosen) canRecentre(stage.chosen) ? go(around(stage.chosen)) : location.assign(stage.chosen.url);
  },
  escape() {
    selection.clear();
    choose(null);
  },
});

byId("closer").addEventListener("click", () => zoom(2));
byId("further").addEventListener("click", () => zoom(0.5));
byId("whole").addEventListener("click", home);
byId("chosen-among").addEventListener("click", () => (zoom(2), choose(null), stage.canvas.focus()));
byId("unchoose").addEventListener("click", () => (choose(null), stage.canvas.focus()));

await showScene();
// A check that fails is simply made again.
setInterval(() => followCollection().catch(() => {}), CHECK_MS);
