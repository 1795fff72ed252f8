// Gives Django's autocomplete fields what Select2 leaves out: names, and removal by keyboard.
{
  const $ = window.django?.jQuery;
  const { remove } = document.currentScript.dataset;

  const name = (select, ...parts) => {
    for (const part of parts) part?.setAttribute("aria-label", select.labels[0].textContent);
  };

  const offerRemoval = (box) => {
    for (const cross of box.querySelectorAll(".select2-selection__choice__remove")) {
      const ariaLabel = remove.replace("%s", () => cross.parentElement.title);
      Object.assign(cross, { role: "button", tabIndex: 0, ariaLabel });
    }
  };

  const pressCross = (event) => {
    if (event.target.role !== "button") return;
    // Select2 would take any key for typing in the field.
    event.stopPropagation();
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target.click();
  };

  const mend = (select) => {
    const { $selection, $dropdown, $results } = $(select).data("select2");
    const [box] = $selection;
    const shown = box.querySelector('[role="textbox"]');
    select.labels[0].id ||= `${select.id}_label`;
    box.setAttribute("aria-labelledby", [select.labels[0].id, shown?.id].join(" "));
    box.setAttribute("aria-controls", $results[0].id);
    shown?.removeAttribute("role");
    shown?.removeAttribute("aria-readonly");
    name(select, $results[0], box.querySelector("input") ?? $dropdown[0].querySelector("input"));
    offerRemoval(box);
    new MutationObserver(() => offerRemoval(box)).observe(box, { childList: true, subtree: true });
    box.addEventListener("keydown", pressCross, { capture: true });
  };

  if ($?.fn.select2) {
    $.fn.select2.defaults.set("dropdownParent", $("main"));
    $(() => document.querySelectorAll("select.admin-autocomplete").forEach(mend));
  }
}
