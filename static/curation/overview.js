// Tells a screen reader when work starts or ends. The panel itself changes too often to be read aloud.
const announcer = document.getElementById("announcer");
let known;

document.addEventListener("htmx:load", ({ target }) => {
  const { summary } = target.dataset;
  if (!summary) return;
  if (known && summary !== known) announcer.textContent = summary;
  known = summary;
});
