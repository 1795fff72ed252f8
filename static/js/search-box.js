// Makes the search box a combobox. htmx fetches the options, which are links.

class SearchBox extends HTMLElement {
  connectedCallback() {
    this.input = this.querySelector("input[type=search]");
    this.list = this.querySelector("[role=listbox]");
    this.input.setAttribute("role", "combobox");
    this.input.setAttribute("aria-autocomplete", "list");
    this.input.setAttribute("aria-controls", this.list.id);
    this.show(false);

    this.list.addEventListener("htmx:afterSwap", () => this.show(document.activeElement === this.input));
    // A press on an option must not take the focus, or the list would close before the click.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.input.addEventListener("blur", () => this.show(false));
    this.input.addEventListener("input", () => this.select(null));
    this.input.addEventListener("keydown", (event) => this.press(event));
  }

  get options() {
    return [...this.list.querySelectorAll("[role=option]")];
  }

  show(wanted) {
    this.list.hidden = !wanted || !this.options.length;
    this.input.setAttribute("aria-expanded", !this.list.hidden);
    this.select(null);
  }

  select(option) {
    this.selected = option;
    for (const other of this.options) other.setAttribute("aria-selected", other === option);
    if (option) this.input.setAttribute("aria-activedescendant", option.id);
    else this.input.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  move(step) {
    if (this.list.hidden) this.show(true);
    const stops = [null, ...this.options];
    this.select(stops.at((stops.indexOf(this.selected) + step) % stops.length));
  }

  press(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") this.move(1);
    else if (event.key === "ArrowUp") this.move(-1);
    else if (event.key === "Enter" && this.selected) this.selected.click();
    else if (event.key === "Escape" && !this.list.hidden) this.show(false);
    else return;
    event.preventDefault();
  }
}

customElements.define("search-box", SearchBox);
