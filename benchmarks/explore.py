"""Measures a running portal's map in Chromium: the first draw, its bytes, and frame times while panning.

python -m benchmarks.explore http://127.0.0.1:8000/explore [--phone]

The browser's cache starts empty. Run it twice to see the server with and without its sprite sheets.
"""

import argparse
import shutil

import numpy as np
from playwright.sync_api import CDPSession, Page, sync_playwright

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 3, "has_touch": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
AT_REST = '#frame[aria-busy="false"]'
FRAMES, ZOOMS = 240, 2

# Notes when pictures are first drawn, when all in view have come, and how long each frame's script takes.
WATCH = """
window.marks = {};
window.work = [];
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
  marks.first ??= performance.now();
  CanvasRenderingContext2D.prototype.drawImage = draw;
  draw.apply(this, parts);
};
new MutationObserver(([{ target }]) => {
  if (target.ariaBusy === "false") marks.complete ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
window.nextFrame = requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) => nextFrame((now) => {
  const began = performance.now();
  callback(now);
  work.push(performance.now() - began);
});
"""
# The mouse is really down. Its moves come from within the page, one for each frame, as a real mouse's do.
DRAG = """async ([x, y, frames]) => {
  const times = [];
  work.length = 0;
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(nextFrame));
    const turn = (2 * Math.PI * frame) / frames;
    const point = { clientX: x + 400 * Math.sin(turn), clientY: y + 200 * (1 - Math.cos(turn)) };
    const move = new PointerEvent("pointermove", { pointerId: 1, ...point });
    document.getElementById("canvas").dispatchEvent(move);
  }
  return [times.slice(1).map((time, index) => time - times[index]), work];
}"""


def busy_seconds(devtools: CDPSession) -> float:
    """The processor time of the page's main thread, which other load on the machine does not inflate."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))


def pan(page: Page, devtools: CDPSession, title: str) -> None:
    box = page.locator("#canvas").bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    before = busy_seconds(devtools)
    between, script = page.evaluate(DRAG, [x, y, FRAMES])
    print(f"{title}, processor time a frame: {1000 * (busy_seconds(devtools) - before) / FRAMES:.1f} ms")
    page.mouse.up()
    for name, times in (("between frames", between), ("script a frame", script)):
        median, slow = np.percentile(times, [50, 95])
        print(f"{title}, {name}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--phone", action="store_true")
    options = parser.parse_args()
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET) as browser,
    ):
        page = browser.new_page(**(PHONE if options.phone else DESKTOP))
        page.set_default_timeout(300_000)
        page.add_init_script(WATCH)
        sizes: list[float] = []
        devtools = page.context.new_cdp_session(page)
        devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        devtools.send("Network.enable")
        devtools.send("Performance.enable")

        page.goto(options.url)
        page.wait_for_selector(AT_REST)
        marks = page.evaluate("marks")
        print(" ".join(page.inner_text("#outcome").split()))
        print(f"first pictures: {marks['first'] / 1000:.2f} s; all in view: {marks['complete'] / 1000:.2f} s")
        print(f"transferred: {sum(sizes) / 1e6:.2f} MB in {len(sizes)} requests")

        pan(page, devtools, "panning the whole")
        for _ in range(ZOOMS):
            page.click("#closer")
        page.wait_for_timeout(1500)
        page.wait_for_selector(AT_REST)
        pan(page, devtools, "panning closer, while loading")


if __name__ == "__main__":
    main()
