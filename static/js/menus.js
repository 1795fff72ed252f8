// Menus are <details>, which work unaided. This closes one on Escape, or when attention moves elsewhere.

const openMenu = () => document.querySelector(".menu[open]");

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, (event) => {
    const menu = openMenu();
    if (menu && !menu.contains(event.target)) menu.open = false;
  });
}

document.addEventListener("keydown", (event) => {
  const menu = openMenu();
  if (!menu || event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// htmx replaces a menu with a closed one, and gives the focus back by id. So the summary takes it first.
document.addEventListener("htmx:beforeRequest", ({ target }) => {
  target.closest(".menu")?.querySelector("summary[id]")?.focus({ preventScroll: true });
});
