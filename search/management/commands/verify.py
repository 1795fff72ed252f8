from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from gallery import integrity
from gallery.ingest.console import printable
from gallery.integrity import Finding
from gallery.models import Item, Picture
from search import upkeep
from search.describing.describer import pending
from search.describing.methods import stored_methods
from search.indexes.files import fault_of
from search.models import Index
from search.words import index as text_index
from search.words import store


class Command(BaseCommand):
    help = "Check the database, the files and the indexes against each other. Reads every original."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="make anew whatever can be derived again")

    def handle(self, *, repair: bool, **options: Any) -> None:
        if repair:
            text_index.rebuild()
            upkeep.refresh_indexes()
        faults = 0
        for finding in chain(
            integrity.check_database(),
            integrity.check_originals(repair),
            integrity.check_renditions(repair),
            _check_descriptions(),
            _check_text_index(),
        ):
            faults += finding.is_fault
            self.stdout.write(f"{'Fault' if finding.is_fault else 'Note'}: {printable(finding.message)}")
        if faults:
            raise CommandError(
                f"{faults:,} faults." + ("" if repair else " `verify --repair` mends what it can.")
            )
        self.stdout.write(
            f"{Item.objects.count():,} items and {Picture.objects.count():,} pictures are sound."
        )


def _check_descriptions() -> Iterator[Finding]:
    methods = {method.name: method for method in stored_methods()}
    for index in Index.objects.filter(method__in=methods):
        if fault := fault_of(index, methods[index.method]):
            yield Finding(f"The {index} index cannot be used, as {fault}.")
    if count := pending(list(methods.values())).count():
        yield Finding(
            f"{count:,} pictures are still to be described, by `serve` or an import.", is_fault=False
        )
    for picture in Picture.objects.current().filter(descriptions__data=b"").distinct():
        yield Finding(f"{picture.path} could not be described. The next import tries again.")


def _check_text_index() -> Iterator[Finding]:
    text_index.catch_up()
    with transaction.atomic():
        text_index.catch_up()
        indexed, items = store.size(), Item.objects.count()
    if indexed != items:
        yield Finding(f"The full-text index has {indexed:,} records, and the collection {items:,}.")
