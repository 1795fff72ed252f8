import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gallery.ingest.console import SOME_SKIPPED, printable
from search.patterns import coco


class Command(BaseCommand):
    help = "Add the labels in a COCO file. A listed picture counts as fully labelled for the file's classes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            outcome = coco.import_labels(Path(file).read_bytes())
        except (OSError, coco.NotCoco) as error:
            raise CommandError(printable(error)) from error
        for name, reason in outcome.skipped:
            self.stdout.write(printable(f"Skipped {name}: {reason}"))
        self.stdout.write(
            f"{outcome.added:,} labels added to {outcome.pictures:,} pictures; "
            f"{outcome.present:,} were there already."
        )
        if outcome.skipped:
            sys.exit(SOME_SKIPPED)
