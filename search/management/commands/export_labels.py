import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from search.patterns import coco


class Command(BaseCommand):
    help = "Write the curators' labels as a COCO file, hidden pictures included."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--machine", action="store_true", help="add the machine's firm labels")

    def handle(self, *, file: Path, machine: bool, **options: Any) -> None:
        try:
            Path(file).write_text(json.dumps(coco.export_labels(with_machine=machine)), encoding="utf-8")
        except OSError as error:
            raise CommandError(error) from error
