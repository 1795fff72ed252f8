// What the modules need of the page around the canvas.

export const byId = (id) => document.getElementById(id);

/** The template holds every phrase, so that it is translated. */
export function phrase(name, values = {}) {
  return byId("phrases").dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

export function announce(...parts) {
  byId("announcer").textContent = parts.filter(Boolean).join(". ");
}

/** This page's address with other parameters. Null leaves one out. */
export function addressWith(changes) {
  const url = Object.assign(new URL(location), { hash: "" });
  for (const [name, value] of Object.entries(changes))
    value === null ? url.searchParams.delete(name) : url.searchParams.set(name, value);
  return url;
}
