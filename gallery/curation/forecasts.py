"""What a dry run found, in the form in which it waits for a curator."""

from typing import TypedDict

from gallery.curation.readable import Difference, in_words
from gallery.ingest.report import Outcome, Report
from gallery.models import Remark

LISTED = 200


class RemarkGroup(TypedDict):
    kind: str
    count: int
    first: list[tuple[str, str]]


class Forecast(TypedDict):
    counts: dict[str, int]
    additions: list[str]
    updates: list[tuple[str, list[Difference]]]
    remarks: list[RemarkGroup]


def summarise(report: Report) -> Forecast:
    changes = report.first_changes
    by_kind = {
        kind: [(remark.about, remark.message) for remark in report.remarks if remark.kind == kind]
        for kind in Remark.Kind.values
    }
    return Forecast(
        counts={outcome: report.counts[outcome] for outcome in Outcome},
        additions=[change.name for change in changes if change.outcome is Outcome.ADDED][:LISTED],
        updates=[(change.name, in_words(change.changes)) for change in changes if change.changes][:LISTED],
        remarks=[
            RemarkGroup(kind=kind, count=len(remarks), first=remarks[:LISTED])
            for kind, remarks in by_kind.items()
            if remarks
        ],
    )
