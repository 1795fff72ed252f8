from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gallery.catalogue.errors import CatalogueError
from gallery.ingest import console
from gallery.ingest.importer import Importer, open_catalogue
from gallery.models import Batch


class Command(BaseCommand):
    help = "Add or update records from a CSV, TSV or xlsx file, and link them to pictures imported before."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would change, and change nothing"
        )

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            table = open_catalogue(file)
            with console.progress_bar("Records") as advance:
                importer = Importer(
                    None if dry_run else Batch.objects.create(name=file.name), on_progress=advance
                )
                mapping = importer.guess_mapping(table)
                console.print_mapping(self.stdout, table, mapping)
                report = importer.run(table, mapping)
        except CatalogueError as error:
            raise CommandError(console.printable(error)) from error
        if dry_run:
            console.print_changes(self.stdout, report)
        console.print_report(self.stdout, report)
        if dry_run:
            self.stdout.write("This was a dry run: nothing has changed.")
        console.exit_status(report)
