// When htmx replaces the results, keeps the visitor's place and says what has changed.

let menuInUse = null;

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.boosted) menuInUse = detail.elt.closest(".menu")?.querySelector("summary").id;
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "results") return;
  const outcome = document.getElementById("outcome");
  if (document.activeElement === document.body) {
    (document.getElementById(menuInUse) ?? outcome).focus({ preventScroll: true });
  }
  document.getElementById("announcer").textContent = outcome.textContent;
});

// A refusal has a page of its own, and so has a lost connection.
for (const type of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(type, ({ detail }) => {
    if (detail.boosted) location.assign(detail.pathInfo.finalRequestPath);
  });
}
