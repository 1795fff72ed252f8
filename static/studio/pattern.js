// Resets a curator's numbers to the learned ones, and draws the pattern's location as it is typed.

import { byId } from "./page.js";

const ANYWHERE = [0, 0, 100, 100];
const place = byId("location");
const edges = [...place.querySelectorAll("input")];

function drawBox(rect, texts) {
  const numbers = texts.map(parseFloat);
  const [x, y, right, bottom] = numbers.map((number, index) => (isNaN(number) ? ANYWHERE[index] : number));
  const box = { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
  for (const [name, value] of Object.entries(box)) rect.setAttribute(name, numbers.every(isNaN) ? 0 : value);
}

function draw() {
  drawBox(place.querySelector(".learned"), edges.map((edge) => edge.placeholder));
  drawBox(place.querySelector(".own"), edges.map((edge) => edge.value));
}

for (const button of document.querySelectorAll("[data-reset]")) {
  button.addEventListener("click", () => {
    const input = button.closest(".own-number").querySelector("input");
    input.value = "";
    input.focus();
    draw();
  });
}
byId("reset-all").addEventListener("click", () => {
  for (const input of document.querySelectorAll(".own-number input")) input.value = "";
  draw();
});
place.addEventListener("input", draw);
draw();
