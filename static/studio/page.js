// What the studio's scripts share.

const PATIENCE_MS = 70_000;
const REASONS = { 403: "signedOut", 404: "gone" };

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Live regions are read aloud whenever they are written to.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Like fetch, but whatever goes wrong is thrown as a sentence for the user.
export async function ask(url, options = {}) {
  const reasons = byId("reason").dataset;
  // Read each time, since signing in again changes it.
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS), ...options }).catch(() => {
    throw new Error(reasons.unreachable);
  });
  if (new URL(response.url).pathname !== new URL(url, location).pathname) throw new Error(reasons.signedOut);
  if (response.ok) return response;
  const { problem } = await response.json().catch(() => ({}));
  throw new Error(problem ?? reasons[REASONS[response.status] ?? "fault"]);
}

export function showFailure(error) {
  byId("failure").hidden = !error;
  setText(byId("reason"), error?.message ?? "");
}

export function showStatus({ text, busy }) {
  setText(byId("learning"), text);
  byId("learning").classList.toggle("busy", busy);
}

// Runs the task again and again while the page is in view. A turn that fails is made up for by the next.
export function repeat(task, pause) {
  setTimeout(async () => {
    if (!document.hidden) await task().catch(() => {});
    repeat(task, pause);
  }, pause);
}

export function watchLearning(react) {
  repeat(async () => {
    const status = await (await fetch(byId("learning").dataset.url)).json();
    showStatus(status);
    await react(status);
  }, 1000);
}

// Clicks the control whose data-key names this key, and tells whether there was one.
export function pressControl(root, key) {
  const controls = [...root.querySelectorAll("[data-key]:not([hidden])")];
  const control = controls.find(({ dataset }) => dataset.key.split(" ").includes(key));
  control?.click();
  return Boolean(control);
}
