from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.skos import read_concepts
from gallery.ingest.console import printable
from gallery.ingest.vocabulary import load_concepts


class Command(BaseCommand):
    help = "Load a SKOS vocabulary into the subject hierarchy, with its synonyms and languages."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            concepts = read_concepts(file, language=settings.LANGUAGE_CODE)
        except CatalogueError as error:
            raise CommandError(printable(error)) from error
        added = load_concepts(concepts)
        self.stdout.write(f"{added:,} subjects added, {len(concepts) - added:,} known already.")
