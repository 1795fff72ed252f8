"""An outcome as tables: for a terminal, a page and a spreadsheet."""

import csv
import io

from django.utils.translation import gettext as _

from gallery.catalogue.writing import guarded
from search.evaluation.outcome import DEPTH, Outcome, Score

Table = list[list[str]]
"""The first row holds the headings."""

TEXT_COLUMNS = 2


def summary(outcome: Outcome) -> str:
    message = _(
        "%(pictures)s of %(available)s pictures, in %(classes)s classes; %(queries)s used as examples."
    )
    return message % {name: f"{value:,}" for name, value in outcome if isinstance(value, int)}


def by_method(outcome: Outcome) -> Table:
    headings = [_("Method"), _("Measure"), "mAP", f"P@{DEPTH}", f"R@{DEPTH}", f"F@{DEPTH}"]
    headings += [_("Bullseye"), _("Mean rank"), _("Picture ms"), _("Bytes"), _("List ms"), _("Tree ms")]
    return [headings, *map(_row, outcome.scores)]


def by_class(outcome: Outcome) -> Table:
    rows = [
        [guarded(label), *(f"{score.by_class[label]:.3f}" for score in outcome.scores)]
        for label in outcome.scores[0].by_class
    ]
    return [[_("Class"), *(score.full_name for score in outcome.scores)], *rows]


SPREADSHEETS = {"by-method.csv": by_method, "by-class.csv": by_class}


def as_csv(table: Table) -> bytes:
    csv.writer(text := io.StringIO()).writerows(table)
    return text.getvalue().encode("utf-8-sig")


def aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    formats = [f"{'<' if column < TEXT_COLUMNS else '>'}{width}" for column, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in table)


def _row(score: Score) -> list[str]:
    shares = (score.average_precision, score.precision, score.recall, score.f_measure, score.bullseye)
    costs = score.query_milliseconds
    return [
        score.name,
        score.measure,
        *(f"{share:.3f}" for share in shares),
        f"{score.average_rank:.1f}",
        f"{score.milliseconds:.1f}",
        str(score.size),
        *(f"{costs[kind]:.3f}" if kind in costs else "" for kind in ("list", "tree")),
    ]
