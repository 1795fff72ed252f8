// Pointing at a label, or tabbing to it, shows its outlines alone.

const legend = document.querySelector(".legend");

function light(element) {
  document.querySelector(".regions .lit")?.classList.remove("lit");
  const id = element?.closest("[data-lights]")?.dataset.lights;
  if (id) document.getElementById(id)?.classList.add("lit");
}

for (const type of ["pointerover", "focusin"]) legend?.addEventListener(type, (event) => light(event.target));
for (const type of ["pointerleave", "focusout"]) legend?.addEventListener(type, () => light(null));

// A link from a pattern's page shows only that pattern, until the switch is used.
legend?.addEventListener("change", () => document.querySelector(".regions .chosen")?.classList.remove("chosen"));
