from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db.models import QuerySet

from gallery import disk
from gallery.audience import Audience
from gallery.catalogue import writing
from gallery.catalogue.errors import CatalogueError
from gallery.export.files import copy_originals
from gallery.export.rows import in_chunks, table_of
from gallery.ingest import console
from gallery.ingest.report import Report
from gallery.models import Item


class Command(BaseCommand):
    help = "Write every record that is not in the bin to a CSV or xlsx file, which imports with no change."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="its name ends in .csv or .xlsx")
        parser.add_argument(
            "--pictures", type=Path, metavar="FOLDER", help="also copy the originals, under their own names"
        )

    def handle(self, *, file: str | Path, pictures: str | Path | None, **options: Any) -> None:
        file, items = Path(file), Item.objects.visible_to(Audience.CURATOR)
        if file.suffix.lower() not in (".csv", ".xlsx"):
            raise CommandError("Give a file whose name ends in .csv or .xlsx.")
        try:
            with disk.private_file(file) as target:
                if file.suffix.lower() == ".csv":
                    writing.write_csv(self.rows(items), target)
                else:
                    writing.write_xlsx(self.rows(items), target, settings.HOME / "scratch")
        except CatalogueError as error:
            raise CommandError(console.printable(error)) from error
        self.stdout.write(f"{self.written:,} records are in {file}, with hidden items and staff-only fields.")
        if pictures:
            self.copy_pictures(items, Path(pictures))

    def rows(self, items: QuerySet[Item]) -> Iterator[Sequence[writing.Cell]]:
        total = items.count()
        with console.progress_bar("Records") as advance:
            for number, row in enumerate(table_of(items)):
                self.written = number
                advance(number, total)
                yield row

    def copy_pictures(self, items: QuerySet[Item], folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        report, done = Report(), 0
        with console.progress_bar("Pictures") as advance:
            for some in in_chunks(items):
                for name, reason in copy_originals(some, folder):
                    report.skip(name, reason)
                advance(done := done + len(some), self.written)
        for remark in report.skipped:
            self.stdout.write(console.printable(remark))
        self.stdout.write(f"Their originals are in {folder}.")
        console.exit_status(report)
