// Refuses a file that is over the limit as soon as it is chosen, before anything is sent.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("input[data-max-bytes]")) return;
  const tooLarge = [...target.files].find((file) => file.size > Number(target.dataset.maxBytes));
  target.setCustomValidity(tooLarge ? `${tooLarge.name}: ${target.dataset.tooLarge}.` : "");
  // The admin's own forms skip the browser's checks.
  target.form.noValidate &&= !tooLarge;
  target.reportValidity();
});
