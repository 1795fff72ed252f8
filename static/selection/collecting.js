// Lets the bookmark on a work act without leaving the page. The link in the header says what is collected.

const form = document.getElementById("collect");
let turn = Promise.resolve();

function show(button, isCollected) {
  button.name = isCollected ? "remove" : "add";
  button.setAttribute("aria-pressed", isCollected);
}

// Each answer sets the cookie that the next request must carry, so they take turns.
function send(verb, values) {
  const mine = (turn = turn
    .then(() => htmx.ajax(verb, form.action, { source: form, values, swap: "none" }))
    .catch(() => {})
    .then(() => {
      if (turn !== mine) return;
      const works = document.getElementById("selection-link").dataset.works.split("-");
      for (const button of document.querySelectorAll(".collect")) show(button, works.includes(button.value));
    }));
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  event.preventDefault();
  send("POST", { [button.name]: button.value });
  show(button, button.name === "add");
});

// The Back button brings up a page as it was, whatever has been collected since.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") send("GET");
});
