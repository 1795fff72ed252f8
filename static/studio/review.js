// The review grid: marks by mouse and keyboard, saves without leaving the page, and follows the retraining.

import { ask, byId, pressControl, setText, showFailure, watchLearning } from "./page.js";

const VERDICT_KEYS = { a: "accept", x: "reject" };
// Nobody can have looked at suggestions that appeared more recently than this.
const GLANCE_MS = 700;

const content = byId("content");
const form = () => byId("review");
const cards = () => [...form().querySelectorAll(".suggestions li")];
const hasMarks = () => Boolean(form().querySelector(":checked"));
let lastMarked = null;
let isSaving = false;
let refreshedAt = -GLANCE_MS;

function mark(card, verdict) {
  for (const box of card.querySelectorAll("[type=checkbox]")) box.checked = box.value === verdict;
  lastMarked = card;
}

function focusOn(card) {
  card?.querySelector("[type=checkbox]").focus();
}

async function pageFrom(options) {
  const response = await ask(form().action, options);
  return { url: response.url, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

function show({ url, page }) {
  const hadFocus = form().contains(document.activeElement) || document.activeElement === byId("fresher");
  form().replaceWith(page.getElementById("review"));
  history.replaceState(null, "", url);
  byId("fresher").hidden = true;
  if (hadFocus) form().focus({ preventScroll: true });
}

async function save(button) {
  if (isSaving || (button.name === "rest" && performance.now() - refreshedAt < GLANCE_MS)) return;
  isSaving = form().ariaBusy = true;
  const body = new FormData(form(), button);
  body.delete("csrfmiddlewaretoken");
  try {
    const answer = await pageFrom({ method: "POST", body });
    setText(byId("outcome"), answer.page.getElementById("outcome").textContent);
    show(answer);
    showFailure(null);
    refreshedAt = performance.now();
  } catch (error) {
    showFailure(error);
  }
  isSaving = form().ariaBusy = false;
  scrollTo(0, 0);
}

// Suggestions that were only a stopgap are replaced unasked. Others may be under study, so a button offers the new.
watchLearning(async ({ busy, early, training, version }) => {
  const shown = form();
  const isEmpty = !cards().length;
  const isOutdated = early ? training !== shown.dataset.training : version !== shown.dataset.version;
  if (isSaving || !(isOutdated || (isEmpty && busy))) return;
  const isStopgap = isEmpty || ("early" in shown.dataset && !early);
  const fresh = isStopgap && !hasMarks() && (await pageFrom());
  if (shown !== form() || isSaving) return;
  if (!fresh || hasMarks()) {
    byId("fresher").hidden = false;
  } else {
    show(fresh);
    refreshedAt = performance.now();
  }
});

byId("fresher").addEventListener("click", () => {
  if (hasMarks()) save(form().querySelector("[data-key=s]"));
  else pageFrom().then(show, showFailure);
});

content.addEventListener("submit", (event) => {
  event.preventDefault();
  save(event.submitter);
});

content.addEventListener("click", (event) => {
  const box = event.target.closest("label")?.control;
  if (!box) return;
  const card = box.closest("li");
  const all = cards();
  if (event.shiftKey && all.includes(lastMarked)) {
    if (event.target !== box) event.preventDefault();
    const [first, last] = [lastMarked, card].map((end) => all.indexOf(end)).sort((a, b) => a - b);
    for (const between of all.slice(first, last + 1)) mark(between, box.value);
  } else if (event.target === box) {
    mark(card, box.checked && box.value);
  }
});

content.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // By Shift itself, so that Caps Lock cannot turn one answer into all of them.
  const key = event.key.length > 1 ? event.key : event.key[event.shiftKey ? "toUpperCase" : "toLowerCase"]();
  const all = cards();
  const place = all.indexOf(event.target.closest("li"));
  const columns = all.filter((card) => card.offsetTop === all[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (step) {
    focusOn(all[place < 0 ? 0 : place + step]);
  } else if (VERDICT_KEYS[key] && all.length) {
    mark(all[Math.max(place, 0)], VERDICT_KEYS[key]);
    focusOn(all[Math.max(place, 0) + 1]);
  } else if (event.repeat || !pressControl(form(), key)) {
    return;
  }
  event.preventDefault();
});

form().focus({ preventScroll: true });
