from typing import Any

from django.core.management import BaseCommand, CommandError

from gallery.ingest.console import progress_bar
from search import upkeep
from search.describing.methods import Stage
from search.patterns import learner, training
from search.patterns.models import Library, Region, Source


class Command(BaseCommand):
    help = "Learn the pattern library from the labels, and return when the other pictures are annotated."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if not Region.objects.filter(source=Source.CURATOR).exists():
            raise CommandError(
                "There are no labels to learn from. Label some pictures, or run import_labels."
            )
        upkeep.finish(list(Stage), self.stderr)
        with progress_bar("Learning and labelling") as advance:
            for steps, _ in enumerate(learner.train()):
                advance(steps, steps + training.progress().pictures_left)
        made = Library.get().training
        if not made:
            raise CommandError(
                "No labelled picture has been examined by DINOv2, so no others can be labelled."
            )
        for row in made.comparison:
            self.stdout.write(f"{row['f1']:.3f}  {row['title']}")
        count = Region.objects.filter(source=Source.MODEL, is_firm=True).count()
        title = training.classifier_titles()[made.classifier]
        self.stdout.write(
            f"Learned from {made.examples:,} labels, and gave {count:,} more. Classifier: {title}."
        )
