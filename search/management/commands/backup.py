import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gallery.ingest import console
from gallery.models import Picture
from search.backup.archive import UnusableBackup, open_backup
from search.backup.restoring import sign_of_use
from search.backup.saving import back_up


class Command(BaseCommand):
    help = "Save the database and the originals to one file. The site and any imports may go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: str | Path, **options: Any) -> None:
        if Path(file).is_file() and Path(file).stat().st_size:
            _check_replaceable(Path(file))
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


def _check_replaceable(file: Path) -> None:
    try:
        with file.open("rb") as content:
            open_backup(content)
    except UnusableBackup as error:
        raise CommandError(f"{file} exists, and is not a backup that this version can replace.") from error
    if not sign_of_use():
        raise CommandError(f"The home {settings.HOME} is empty, so {file} is kept. Check LIKENESS_HOME.")
