// <deep-zoom> holds a plain picture and parts/deep_zoom.html. It lays a IIIF viewer over the picture when that
// is pressed, or at once if it has the attribute `eager`. An <svg> over the picture moves with it.

const STEP = 2;
let library;

function loadLibrary(source) {
  library ??= new Promise((resolve, reject) => {
    // OpenSeadragon adds a <style>, which the content security policy refuses, unless it finds this inert one.
    const decoy = document.createElementNS(null, "style");
    decoy.setAttribute("data-openseadragon-mobile-css", "");
    const script = Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject });
    document.head.append(decoy, script);
  }).catch((error) => {
    library = null;
    throw error;
  });
  return library;
}

class DeepZoom extends HTMLElement {
  #opening;

  connectedCallback() {
    this.view = this.querySelector(".zoom-view");
    this.problem = this.querySelector(".zoom-problem");
    this.outlines = this.querySelector(":scope > svg");
    this.wholeBox = this.outlines?.getAttribute("viewBox");
    this.querySelector("[data-zoom=screen]").hidden = !document.fullscreenEnabled;

    this.querySelector("img").addEventListener("click", () => this.zoom(STEP));
    this.addEventListener("keydown", (event) => event.key === "Escape" && this.viewer && this.showWhole());
    const actions = {
      in: () => this.zoom(STEP),
      out: () => this.zoom(1 / STEP),
      whole: () => this.showWhole(),
      screen: () => this.toggleScreen(),
    };
    for (const button of this.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", actions[button.dataset.zoom]);
    }
    if (this.hasAttribute("eager")) this.open();
  }

  // Gives the OpenSeadragon viewer once it is ready, or null if it could not be loaded.
  open() {
    this.#opening ??= this.#start().catch(() => {
      this.close();
      this.problem.textContent = this.problem.dataset.wording;
      return null;
    });
    return this.#opening;
  }

  close() {
    if (this.contains(document.activeElement)) this.querySelector("[data-zoom=in]").focus();
    if (document.fullscreenElement === this) document.exitFullscreen();
    this.viewer?.destroy();
    this.viewer = this.#opening = null;
    this.classList.remove("zooming", "drawn");
    this.outlines?.setAttribute("viewBox", this.wholeBox);
  }

  async zoom(factor) {
    (await this.open())?.viewport.zoomBy(factor).applyConstraints();
  }

  showWhole() {
    if (this.hasAttribute("eager")) this.viewer?.viewport.goHome();
    else this.close();
  }

  async toggleScreen() {
    if (document.fullscreenElement) return document.exitFullscreen();
    await this.requestFullscreen();
    this.open();
  }

  async #start() {
    this.problem.textContent = "";
    await loadLibrary(this.view.dataset.library);
    this.classList.add("zooming");
    const viewer = (this.viewer = OpenSeadragon({
      element: this.view,
      tileSources: this.view.dataset.info,
      drawer: "canvas",
      showNavigationControl: false,
      maxZoomPixelRatio: 2 * devicePixelRatio,
      minZoomImageRatio: 1,
      visibilityRatio: 1,
      animationTime: matchMedia("(prefers-reduced-motion)").matches ? 0 : 0.6,
      // The first tile of a large scan may have to wait for its pyramid.
      tileRetryMax: 3,
    }));
    viewer.canvas.setAttribute("role", "application");
    viewer.canvas.setAttribute("aria-label", this.view.dataset.label);
    viewer.addOnceHandler("tile-drawn", () => this.classList.add("drawn"));
    viewer.addHandler("update-viewport", () => this.#moveOutlines());
    // Turning and flipping would leave the outlines behind.
    viewer.addHandler("canvas-key", (event) => (event.preventDefaultAction ||= /^[rf]$/i.test(event.originalEvent.key)));
    await new Promise((resolve, reject) => {
      viewer.addOnceHandler("open", resolve);
      viewer.addOnceHandler("open-failed", reject);
    });
    return viewer;
  }

  #moveOutlines() {
    if (!this.outlines) return;
    const pictureWidth = this.wholeBox.split(" ")[2];
    const { x, y, width, height } = this.viewer.viewport.getBounds(true);
    this.outlines.setAttribute("viewBox", [x, y, width, height].map((side) => side * pictureWidth).join(" "));
  }
}

customElements.define("deep-zoom", DeepZoom);
