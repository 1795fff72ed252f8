// When htmx replaces the results, keeps the visitor's place and says what has changed.

let rankingWasAt = null;

const concernsResults = ({ target }) => target?.id === "results";
const rankingTop = () => document.getElementById("ranking").getBoundingClientRect().top;
const firstLinkInView = () =>
  [...document.querySelectorAll("#ranking a")].find((link) => link.getBoundingClientRect().top >= 0);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!concernsResults(detail)) return;
  // The anchor in a mark's address keeps the place only for a browser without scripts.
  detail.path = detail.path.split("#")[0];
});

// A mark can change what stands above the results, which must not move them.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (concernsResults(detail)) rankingWasAt = detail.requestConfig.elt.closest("#ranking") && rankingTop();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "results" && rankingWasAt !== null) scrollBy(0, rankingTop() - rankingWasAt);
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "results") return;
  const outcome = document.getElementById("outcome");
  if (document.activeElement === document.body) {
    const nearby = rankingWasAt === null ? null : firstLinkInView();
    (nearby ?? outcome).focus({ preventScroll: true });
  }
  const news = [outcome, ...document.querySelectorAll(".answer h2, .marks h2")];
  document.getElementById("announcer").textContent = news.map((heading) => heading.textContent).join(". ");
});

// A refusal has a page of its own, and so has a lost connection.
for (const type of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(type, ({ detail }) => {
    if (concernsResults(detail)) location.assign(detail.pathInfo.finalRequestPath);
  });
}
