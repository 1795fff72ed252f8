// Shows a new training when it is ready, unless that would lose an edit, and points at a faulty rule.

import { byId, watchLearning } from "./page.js";

const rules = byId("rules");
let isInUse = Boolean(rules?.dataset.line || location.search);

document.addEventListener("input", () => (isInUse = true));
watchLearning(({ training }) => {
  if (training === byId("training").dataset.training) return;
  if (isInUse) byId("fresher").hidden = false;
  else location.reload();
});

if (rules?.dataset.line) {
  const lines = rules.value.split("\n").slice(0, rules.dataset.line);
  const end = lines.join("\n").length;
  rules.focus();
  rules.setSelectionRange(end - lines.at(-1).length, end);
}
