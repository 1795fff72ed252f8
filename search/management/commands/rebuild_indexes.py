from typing import Any

from django.core.management import BaseCommand

from search import snapshots, upkeep
from search.describing.methods import stored_methods
from search.indexes.neighbours import FOREST
from search.indexes.recall import CHECKED_NEIGHBOURS
from search.words import index as text_index


class Command(BaseCommand):
    help = "Rebuild every index from the database, reading no picture. The site keeps answering meanwhile."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        snapshots.rebuild()
        self.stdout.write("listings: rebuilt")
        text_index.rebuild()
        self.stdout.write("full text: rebuilt")
        for method in (method for method in stored_methods() if method.is_indexed):
            index = upkeep.rebuild_index(method)
            line = f"{method.name}: {index.size:,} pictures"
            if index.recall is not None:
                finder = "Annoy" if FOREST in index.checksums else "shortlist"
                line += f", {finder} recall@{CHECKED_NEIGHBOURS} {index.recall:.3f} against an exact scan"
            self.stdout.write(line)
