// A button with data-copy copies the field or the text that has that id.

document.addEventListener("click", async ({ target }) => {
  const source = document.getElementById(target.dataset?.copy);
  if (!source) return;
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // Without HTTPS there is no clipboard, and the text is left selected.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(source.value ?? source.textContent);
  target.textContent = document.getElementById("announcer").textContent = target.dataset.done;
});
