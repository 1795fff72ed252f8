from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gallery.ingest import console
from gallery.models import Item, Picture
from search.backup.archive import UnusableBackup
from search.backup.restoring import HomeInUse, restore


class Command(BaseCommand):
    help = "Restore a backup into an empty home, and build its indexes. No picture is described again."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: str | Path, **options: Any) -> None:
        if not Path(file).is_file():
            raise CommandError(f"{file} is not a file.")
        try:
            with console.progress_bar("Megabytes") as advance:
                opening = restore(Path(file), advance)
        except (UnusableBackup, HomeInUse) as error:
            raise CommandError(console.printable(error)) from error
        self.stdout.write(
            f"Restored {Item.objects.count():,} items and {Picture.objects.count():,} pictures "
            f"from the backup of {console.printable(opening.made_at[:10])}."
        )
