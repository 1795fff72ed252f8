// Searches with a picture as soon as it is chosen, dropped anywhere on the page, or pasted.

const veil = document.getElementById("drop-veil");
let draggingOwnContent = false;

function searchWith(file) {
  const form = document.getElementById("upload");
  const chosen = new DataTransfer();
  chosen.items.add(file);
  form.elements.image.files = chosen.files;
  form.submit();
}

function bringsFile(event) {
  return !draggingOwnContent && event.dataTransfer.types.includes("Files");
}

document.addEventListener("change", (event) => {
  if (event.target.matches("#upload [type=file]") && event.target.files.length) event.target.form.submit();
});

document.addEventListener("dragstart", () => (draggingOwnContent = true));
document.addEventListener("dragend", () => (draggingOwnContent = false));
veil.addEventListener("dragleave", () => (veil.hidden = true));

document.addEventListener("dragover", (event) => {
  if (!bringsFile(event)) return;
  event.preventDefault();
  veil.hidden = false;
});

document.addEventListener("drop", (event) => {
  if (!bringsFile(event)) return;
  event.preventDefault();
  veil.hidden = true;
  if (event.dataTransfer.files.length) searchWith(event.dataTransfer.files[0]);
});

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // Office programs copy text together with a picture of it.
  const meansText = types.includes("text/plain") && event.target.matches("input, textarea");
  if (!files.length || meansText) return;
  event.preventDefault();
  searchWith(files[0]);
});
