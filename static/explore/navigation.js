// Follows links within /explore without leaving the page, so that the works can glide to their new places.

import { addressWith, byId } from "./page.js";

let latest = null;

/** Swaps in the parts of the page at an address. `keep` tells of each whether it must stay as it is. */
export async function load(url, keep = () => false) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement;
  const focusId = focused.closest(".menu")?.querySelector("summary").id || focused.id;
  for (const part of page.querySelectorAll("[data-swapped]")) {
    const old = byId(part.id);
    if (keep(old)) continue;
    old.replaceChildren(...part.childNodes);
    htmx.process(old);
  }
  document.title = page.title;
  if (!focused.isConnected) (byId(focusId) ?? byId("outcome")).focus({ preventScroll: true });
}

/** Calls `show` with an address whenever the visitor goes to one. Returns a function for going to another. */
export function followLinks(show) {
  let shown = addressWith({ at: null }).href;
  const visit = async (url) => {
    shown = addressWith({ at: null }).href;
    try {
      await show(url);
    } catch (error) {
      // A refusal has a page of its own, and so has a lost connection.
      if (error.name !== "AbortError") location.reload();
    }
  };
  const go = (url) => (history.pushState(null, "", url), visit(url));
  const isHere = (url) => url.origin === location.origin && url.pathname === location.pathname && !url.hash;

  byId("main").addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || !isHere(new URL(link.href)))
      return;
    event.preventDefault();
    go(link.href);
    byId("frame").scrollIntoView({ block: "nearest" });
  });
  byId("main").addEventListener("submit", (event) => {
    const url = new URL(event.target.action);
    if (!isHere(url)) return;
    event.preventDefault();
    url.search = new URLSearchParams([...new FormData(event.target)].filter(([, value]) => value));
    go(url);
  });
  // Going to an anchor is no change of state.
  addEventListener(
    "popstate",
    () => (location.hash && shown === addressWith({ at: null }).href) || visit(location.href),
  );
  return go;
}
