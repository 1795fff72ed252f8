import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gallery.ingest import console
from gallery.models import Picture
from search.backup.saving import back_up


class Command(BaseCommand):
    help = "Save the database and the originals to one file. The site and any imports may go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: str | Path, **options: Any) -> None:
        with console.progress_bar("Originals") as advance:
            faults = back_up(Path(file), advance)
        for sha256, fault in faults.items():
            paths = Picture.objects.filter(original=sha256).values_list("path", flat=True)
            named = console.printable(", ".join(sorted(set(paths))) or sha256)
            self.stdout.write(f"The original of {named} is {fault}, in the home and so in the backup.")
        self.stdout.write(f"Saved to {file} ({Path(file).stat().st_size / 10**6:,.1f} MB).")
        if faults:
            self.stdout.write("Keep your earlier backups: they may hold what this one lacks.")
            sys.exit(console.SOME_SKIPPED)
