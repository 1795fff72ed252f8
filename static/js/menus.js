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
