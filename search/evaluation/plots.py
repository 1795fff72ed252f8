"""An outcome as precision-recall plots, in SVG."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from search.describing.offers import FAMILIES
from search.evaluation.contenders import DEFAULT
from search.evaluation.outcome import Outcome, Score

WIDTH, HEIGHT = 400, 260
LEGEND_TOP, LEGEND_LINE = 330, 20
# They stand out on white and on black, and the dashes tell them apart without colour.
STROKES = (
    ("#c8502d", "none"),
    ("#2b7fc4", "9 3"),
    ("#2a9060", "2 3"),
    ("#a562c0", "9 3 2 3"),
    ("#a67c00", "5 5"),
    ("#808080", "14 4"),
)


def plots(outcome: Outcome) -> dict[str, str]:
    """The best of each family and, if there are several, of all, by file name."""
    drawn = {}
    for family, title in {DEFAULT: _("The portal's defaults"), **FAMILIES}.items():
        if scores := [score for score in outcome.scores if score.family == family]:
            drawn[f"{family}.svg"] = _plot(str(title), scores)
    return {"best.svg": _plot(_("The best of all"), outcome.scores), **drawn} if len(drawn) > 1 else drawn


def _plot(title: str, scores: Sequence[Score]) -> str:
    lines = [
        {
            "name": score.full_name,
            "average_precision": f"{score.average_precision:.3f}",
            "points": _points(score.curve),
            "colour": colour,
            "dashes": dashes,
            "legend_y": LEGEND_TOP + place * LEGEND_LINE - LEGEND_LINE // 2,
        }
        for place, (score, (colour, dashes)) in enumerate(zip(scores, STROKES, strict=False))
    ]
    ticks = [{"value": f"{n / 5:g}", "x": WIDTH * n // 5, "y": HEIGHT * (5 - n) // 5} for n in range(6)]
    height = LEGEND_TOP + LEGEND_LINE * len(lines) + 30
    return render_to_string(
        "search/plot.svg", {"title": title, "lines": lines, "ticks": ticks, "height": height}
    )


def _points(curve: Sequence[float]) -> str:
    step = WIDTH / (len(curve) - 1)
    return " ".join(f"{step * n:.1f},{HEIGHT * (1 - precision):.1f}" for n, precision in enumerate(curve))
