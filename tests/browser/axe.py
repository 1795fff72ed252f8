"""What axe-core finds wrong with the page that is open: WCAG 2.2 at levels A and AA, and best practices."""

from functools import cache

from tests import borrowed

EVERY_RULE = {
    "type": "tag",
    "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
}
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
# Preloading copies the style sheets into inline ones, which the content security policy refuses.
RUN = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
}"""
NO_SIDEWAYS_SCROLLING = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"


@cache
def _script():
    return borrowed.axe().decode()


def violations(page, rules=EVERY_RULE):
    """One line for each element that breaks a rule."""
    # What a test evaluates is exempt from the content security policy, unlike a script element.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_script())
    return [" ".join(line.split()) for line in page.evaluate(RUN, rules)]


def violations_in_both_themes(page):
    """Only colours differ between the themes, so the dark one needs no other rules."""
    page.emulate_media(color_scheme="dark")
    in_the_dark = [f"(dark) {line}" for line in violations(page, COLOUR_RULES)]
    page.emulate_media(color_scheme="light")
    return violations(page) + in_the_dark


def reflows(page):
    """Whether the page fits a window 320 pixels wide, as it must for those who enlarge it fourfold."""
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": size["height"]})
    fits = page.evaluate(NO_SIDEWAYS_SCROLLING)
    page.set_viewport_size(size)
    return fits
