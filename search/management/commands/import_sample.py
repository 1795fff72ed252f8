from typing import Any

from django.core.management import BaseCommand

from gallery.ingest import console
from gallery.sample.load import load_sample
from search import upkeep
from search.describing.methods import Stage
from search.labels.sample import label_houses
from search.patterns.training import retrain


class Command(BaseCommand):
    help = "Import the built-in sample. It goes to the bin when `import_images` brings a real collection."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        with console.progress_bar("Storing the sample") as advance:
            console.print_report(self.stdout, load_sample(advance))
        label_houses()
        upkeep.finish(list(Stage), self.stderr)
        # The worker may have learned before all the labelled houses were described.
        retrain()
