// The text field holds the colour, since it can be left empty and a picker cannot.
const field = document.getElementById("id_accent");
const picker = document.getElementById("accent-picker");

picker.addEventListener("input", () => (field.value = picker.value));
field.addEventListener("input", () => {
  const code = field.value.trim().match(/^#?([0-9a-f]{6})$/i);
  if (code) picker.value = `#${code[1]}`;
});
