"""What the import commands print, and how they end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management.base import OutputWrapper
from tqdm import tqdm

from gallery.catalogue.mapping import Mapping
from gallery.catalogue.tables import Table
from gallery.ingest.report import Outcome, Report
from gallery.models import Remark

SOME_SKIPPED = 3
SHOWN_NOTES = 20


def printable(text: object) -> str:
    """One line, without the control characters by which a file name or a cell could steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in str(text))


def print_mapping(out: OutputWrapper, table: Table, mapping: Mapping) -> None:
    width = min(max(map(len, table.headers)), 40)
    out.write("Columns of the catalogue:")
    for header, field in zip(table.headers, mapping, strict=True):
        out.write(f"  {printable(header):{width}}  ->  {field.label if field else '(kept for staff only)'}")
    for note in table.notes:
        out.write(f"Note: {printable(note)}")


def print_changes(out: OutputWrapper, report: Report) -> None:
    for change in report.first_changes:
        out.write(f"{'Add' if change.outcome is Outcome.ADDED else 'Update'} {printable(change.name)}")
        for name, (before, after) in change.changes.items():
            out.write(f"  {name}: {printable(before)[:100]}  ->  {printable(after)[:100]}")
    if unlisted := report.counts[Outcome.ADDED] + report.counts[Outcome.UPDATED] - len(report.first_changes):
        out.write(f"... and {unlisted:,} more.")


def print_report(out: OutputWrapper, report: Report) -> None:
    notes = [remark for remark in report.remarks if remark.kind == Remark.Kind.NOTE]
    # A dry run saves no notes, so there is nowhere else to read them.
    is_abridged = len(notes) > SHOWN_NOTES and notes[-1].pk is not None
    for remark in notes[:SHOWN_NOTES] if is_abridged else notes:
        out.write(printable(remark))
    if is_abridged:
        out.write(f"... and {len(notes) - SHOWN_NOTES:,} more notes, which the admin lists under Imports.")
    for remark in report.remarks:
        if remark.kind != Remark.Kind.NOTE:
            out.write(printable(remark))
    out.write(f"{report.summary()}.")


def exit_status(report: Report) -> None:
    if report.skipped:
        sys.exit(SOME_SKIPPED)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shows only for work that takes a while, and writes rarely to a log."""
    interval = 0.2 if sys.stderr.isatty() else 10
    with tqdm(desc=label, unit="", delay=1, mininterval=interval) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
