// On the visitor's own selection: dragging a work to another place and keeping the focus.

const workAt = ({ target }) => target.closest?.("[data-work]");
let dragged = null;
let ticked = [];

document.addEventListener("dragstart", (event) => (dragged = workAt(event)));
document.addEventListener("dragend", () => {
  dragged = null;
  document.querySelector(".displaced")?.classList.remove("displaced");
});

document.addEventListener("dragover", (event) => {
  document.querySelector(".displaced")?.classList.remove("displaced");
  if (!dragged || !workAt(event)) return;
  event.preventDefault();
  workAt(event).classList.add("displaced");
});

document.addEventListener("drop", (event) => {
  if (!dragged || !workAt(event)) return;
  event.preventDefault();
  const button = dragged.querySelector("[name=move]");
  button.value = `${dragged.dataset.work}-${workAt(event).dataset.work}`;
  button.click();
});

document.addEventListener("htmx:beforeSwap", () => {
  ticked = [...document.querySelectorAll("[name=pair]:checked")].map((box) => box.value);
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "selection") return;
  for (const box of target.querySelectorAll("[name=pair]")) box.checked = ticked.includes(box.value);
  const tally = document.getElementById("tally");
  if (document.activeElement === document.body) (document.getElementById("undo") ?? tally)?.focus();
  document.getElementById("announcer").textContent = tally?.textContent ?? "";
});
