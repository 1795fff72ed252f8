// Keeps the page's progress up to date, and shows the outcome once there is one.
const PAUSE_MS = 1000;

function replace(shown, fresh) {
  const focused = [...shown.querySelectorAll("a")].indexOf(document.activeElement);
  shown.replaceWith(fresh);
  fresh.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (response && response.status < 500) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const progress = page.getElementById("live");
    if (!progress) return location.reload();
    replace(document.getElementById("live"), progress);
  }
  setTimeout(refresh, PAUSE_MS);
}

setTimeout(refresh, PAUSE_MS);
