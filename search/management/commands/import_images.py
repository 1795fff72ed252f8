from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gallery.catalogue.errors import CatalogueError
from gallery.ingest import console
from gallery.ingest.importer import Importer, open_catalogue
from gallery.ingest.report import Report
from gallery.ingest.sources import UnusableSource, is_web_address, list_files
from gallery.models import Batch, Visibility
from gallery.sample import bin_sample
from search import upkeep
from search.describing.methods import Stage
from search.labels.sample import forget_houses


class Command(BaseCommand):
    help = (
        "Import a folder tree or ZIP file of pictures with its catalogue, or a IIIF manifest or collection. "
        "A second run skips what is done."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", help="a folder, a ZIP file, or an address that starts with http")
        parser.add_argument("--catalogue", type=Path, help="a CSV, TSV or xlsx file of records")
        parser.add_argument("--private", action="store_true", help="hide the items from visitors")
        parser.add_argument(
            "--quick", action="store_true", help="return once words and examples find the pictures"
        )

    def handle(
        self, *, source: str | Path, catalogue: Path | None, private: bool, quick: bool, **options: Any
    ) -> None:
        visibility = Visibility.PRIVATE if private else Visibility.PUBLIC
        try:
            if not is_web_address(str(source)):
                report = self.store(Path(source), catalogue, visibility)
            elif catalogue:
                raise CommandError("Manifests bring their own records. Run import_catalogue afterwards.")
            else:
                report = self.harvest(str(source).strip(), visibility)
        except (CatalogueError, UnusableSource) as error:
            raise CommandError(console.printable(error)) from error
        console.print_report(self.stdout, report)
        self.stdout.flush()
        upkeep.finish([Stage.QUICK] if quick else list(Stage), self.stderr)
        console.exit_status(report)

    def store(self, source: Path, catalogue: Path | None, visibility: Visibility) -> Report:
        report, table, mapping = Report(), open_catalogue(Path(catalogue)) if catalogue else None, None
        with ExitStack() as archives, console.progress_bar("Storing pictures") as advance:
            files = list_files(source, archives, report)
            if not files and not report.skipped:
                raise UnusableSource(f"{source} holds no pictures.")
            location = console.printable(source.resolve())
            importer = Importer(
                Batch.objects.create(name=location), location, files, visibility, report, advance
            )
            if table:
                mapping = importer.guess_mapping(table)
                console.print_mapping(self.stdout, table, mapping)
            self.clear_sample()
            return importer.run(table, mapping)

    def harvest(self, address: str, visibility: Visibility) -> Report:
        from gallery.harvest.harvest import harvesting

        report = Report()
        with harvesting(address, report) as found, console.progress_bar("Fetching pictures") as advance:
            location = console.printable(address)
            importer = Importer(
                Batch.objects.create(name=location), location, found.files, visibility, report, advance
            )
            if found.records:
                self.clear_sample()
            return importer.run_records(found.records, columns=set())

    def clear_sample(self) -> None:
        if bin_sample():
            self.stdout.write("The built-in sample has been moved to the bin.")
        forget_houses()
