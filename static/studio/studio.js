// The labelling studio: joins its parts, and gives each control and key its job.

import { isGuess, Labels } from "./labels.js";
import { Marking } from "./marking.js";
import { Naming } from "./naming.js";
import { ask, byId, pressControl } from "./page.js";
import { confidenceOf, hueOf, Panel } from "./panel.js";
import { centre, WHOLE } from "./shapes.js";
import { Stage } from "./stage.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CAPTION_PIXELS = 70;

const studio = byId("studio");
const frame = byId("stage");
const segmenter = byId("segmenter");
const labels = new Labels(studio.dataset.labels, JSON.parse(byId("state").textContent));
const stage = new Stage(frame, draw);
const shownLabels = () => labels.all.filter((label) => byId("show-guesses").checked || !isGuess(label));
const marking = new Marking(stage, {
  labels: shownLabels,
  changed: draw,
  drafted: () => naming.input.focus(),
  reshaped: (label, shape) => labels.save(label, { shape }),
});
const naming = new Naming(labels, (name) => finish((label) => labels.save(label, { name })));
const panel = new Panel(labels, naming, {
  select(label) {
    marking.select(label);
    stage.reveal(centre(label.shape));
    frame.focus();
  },
  accept: (label) => labels.save(label),
  remove(label) {
    if (label === marking.selected) marking.select(null);
    labels.remove(label);
  },
});

function figureOf(label, state = "") {
  const shape = (label === marking.selected && marking.reshaped) || label.shape;
  if (!label.name) return { shape, look: `draft ${state}`, hasHandles: state === "selected" };
  const kind = isGuess(label) ? `guess ${label.is_firm ? "" : "unsure"}` : "given";
  const caption = isGuess(label) ? `${label.name} · ${confidenceOf(label)}` : label.name;
  const hasRoom = shape.box[2] * stage.size[0] > CAPTION_PIXELS * (isGuess(label) ? 2 : 1);
  return {
    shape,
    look: `${kind} ${hueOf(label.name, labels)} ${state}`,
    caption: state || (hasRoom && !shape.is_whole && label.is_firm !== false) ? caption : "",
    hasHandles: state === "selected",
  };
}

function draw() {
  const { selected, hovered, sketch, tool } = marking;
  const figures = shownLabels().filter((label) => label !== selected && label !== hovered).map((label) => figureOf(label));
  if (hovered) figures.push(figureOf(hovered, "hovered"));
  if (selected) figures.push(figureOf(selected, "selected"));
  if (sketch) figures.push({ shape: sketch, look: "draft" });
  stage.draw(figures, marking.corners, marking.usesCross && marking.pointer);

  const situation = !selected ? tool : !selected.name ? "draft" : isGuess(selected) ? "guess" : "label";
  frame.dataset.situation = situation;
  for (const hint of byId("hints").children) hint.hidden = hint.dataset.when !== situation;
  for (const button of studio.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  naming.enable(Boolean(selected));
  panel.highlight(selected);
}

// Does something with the selection, if there is one, and returns to the picture.
function finish(act = () => {}) {
  marking.settle();
  const { selected } = marking;
  frame.focus({ preventScroll: true });
  marking.select(null);
  if (selected) act(selected);
}

// Judging one of the machine's suggestions moves on to the next.
function judge(act) {
  const guesses = shownLabels().filter(isGuess);
  const place = guesses.indexOf(marking.selected);
  finish((label) => label.name && act(label));
  if (place >= 0 && guesses[place + 1]) panel.actions.select(guesses[place + 1]);
}

async function loadProposals() {
  const [note, by] = [byId("cutting"), segmenter.value];
  note.textContent = note.dataset.busy;
  const answer = ask(`${studio.dataset.proposals}?by=${by}`).then((response) => response.json());
  const { shapes } = await answer.catch(() => ({ shapes: [] }));
  if (by !== segmenter.value) return;
  marking.proposals = shapes.map((shape) => ({ shape }));
  note.textContent = shapes.length ? "" : note.dataset.failed;
  draw();
}

const remove = () => (marking.corners.length ? marking.dropCorner() : judge((label) => labels.remove(label)));
const KEYS = {
  a: () => marking.selected && isGuess(marking.selected) && judge((label) => labels.save(label)),
  x: remove,
  delete: remove,
  backspace: remove,
  j: () => marking.stepThrough(shownLabels(), 1),
  k: () => marking.stepThrough(shownLabels(), -1),
  ".": () => marking.stepThrough(marking.proposals, 1),
  ",": () => marking.stepThrough(marking.proposals, -1),
};
const STAGE_KEYS = {
  " ": () => marking.clickAtCross(),
  enter: () => (marking.selected ? naming.input.focus() : marking.closePolygon()),
};

// Tells whether the key had a job.
function press({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const letter = key.toLowerCase();
  let job;
  if (key === "Escape") job = finish;
  else if (altKey || target.matches("select, [type=text]")) return false;
  else if (ctrlKey || metaKey) return letter === "z" && pressControl(studio, shiftKey ? "y" : "z");
  else if (target === frame && ARROWS[key]) job = () => marking.arrow(ARROWS[key], shiftKey);
  else job = KEYS[letter] ?? (target === frame ? STAGE_KEYS[letter] : null);
  job?.();
  return Boolean(job) || pressControl(studio, letter);
}

const isLabelledHere = ({ name }) => labels.all.some((label) => label.name === name && !isGuess(label));
const CLICKS = {
  "[data-tool]": ({ dataset }) => (marking.setTool(dataset.tool), frame.focus()),
  "[data-zoom]": ({ dataset }) => stage.zoomBy(Number(dataset.zoom), marking.pointer ?? undefined),
  "#whole": () => marking.draft(WHOLE),
  "#undo": () => (finish(), labels.undo()),
  "#redo": () => (finish(), labels.redo()),
  "#retry": () => (frame.focus(), labels.retry()),
  "#discard": () => (finish(), labels.discard()),
  "#show-guesses": draw,
  "#accept-firm": () => (finish(), labels.acceptAll(labels.all.filter((label) => isGuess(label) && label.is_firm))),
  "#complete-these": () => labels.setComplete(isLabelledHere, true),
  "#complete-all": () => labels.setComplete(() => true, true),
};
for (const [selector, job] of Object.entries(CLICKS)) {
  for (const control of studio.querySelectorAll(selector)) control.addEventListener("click", () => job(control));
}

// A link waits for the changes that are on their way.
let destination = null;
studio.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) marking.settle();
  if (!link || !labels.queue.length || labels.failure) return;
  event.preventDefault();
  destination = link.href;
});
labels.addEventListener("change", () => {
  panel.show();
  draw();
  if (labels.failure) destination = null;
  if (destination && !labels.queue.length) location.assign(destination);
});
addEventListener("beforeunload", (event) => (labels.queue.length || marking.reshaped) && event.preventDefault());
addEventListener("online", () => labels.retry());
studio.addEventListener("keydown", (event) => press(event) && event.preventDefault());
segmenter.addEventListener("change", () => {
  localStorage.setItem("segmenter", segmenter.value);
  loadProposals();
});

for (const option of segmenter) option.selected = option.value === localStorage.getItem("segmenter");
panel.show();
frame.focus({ preventScroll: true });
loadProposals();
