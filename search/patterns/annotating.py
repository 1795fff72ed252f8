"""Writes the machine's labels: what the locator or the detector finds, once the classifier has checked it."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from django.db import transaction

from gallery.models import Picture
from gallery.sequences import batched
from search.networks.resnet import fine_maps
from search.patterns.knowledge import Knowledge
from search.patterns.models import (
    Annotated,
    Completion,
    Library,
    Pattern,
    Region,
    Rejection,
    Source,
    Training,
)
from search.patterns.places import already_said
from search.patterns.profiles import model_of
from search.patterns.reading import MEASURED_SIZE, views_of
from search.patterns.training import unannotated, unsearched
from search.vision.learning.patterns import veto
from search.vision.objects.examples import samples_of
from search.vision.objects.features import measure
from search.vision.objects.lessons import Find, View
from search.vision.objects.shapes import Shape

FIRM = 0.5
CLASSIFIERS_SAY = 0.5
"""The share of a find's confidence that the classifier takes away when it is sure of another class."""
PICTURES_PER_ROUND = 2000
PICTURES_PER_COMMIT = 20


class Annotator:
    def __init__(self, training: Training) -> None:
        self.training_id, self.knowledge = training.pk, Knowledge.load(training.arrays)
        patterns = Pattern.objects.filter(pk__in=self.knowledge.patterns, is_blocked=False)
        self.limits = {pattern.pk: model_of(pattern).limits for pattern in patterns}
        self.small = set(self.knowledge.small_patterns) & self.limits.keys()
        self.large = self.limits.keys() - self.small

    def annotate_some(self) -> Iterator[None]:
        """Label pending pictures with the large patterns. Those whose labels will change most come first."""
        pending = list(unannotated(self.training_id).values_list("pk", flat=True)[:PICTURES_PER_ROUND])
        pending = self._most_changed_first(pending)
        numbers = [self.knowledge.patterns.index(pk) for pk in self.large]
        for some in batched(pending, PICTURES_PER_COMMIT):
            complete, regions = _completions(some), []
            for view in views_of(some):
                wanted = [
                    number for number in numbers if self.knowledge.patterns[number] not in complete[view.id]
                ]
                regions += self._checked(view, self.knowledge.locator.find(view, wanted))
            with transaction.atomic():
                stale = Region.objects.filter(picture__in=some, source=Source.MODEL)
                stale.exclude(pattern__in=self.small).delete()
                _add_unless_judged(regions)
                remaining = Picture.objects.filter(pk__in=some).values_list("pk", flat=True)
                Annotated.objects.bulk_create(
                    [Annotated(picture_id=pk, training_id=self.training_id) for pk in remaining],
                    update_conflicts=True,
                    update_fields=["training_id"],
                    unique_fields=["picture"],
                )
            yield

    def search_some(self, library: Library) -> Iterator[None]:
        """Label pending pictures with the small patterns, which takes far longer."""
        for picture in list(unsearched(library).values_list("picture", flat=True)[:PICTURES_PER_COMMIT]):
            regions = []
            if self.knowledge.detector and self.small - _completions([picture])[picture]:
                for view in views_of([picture]):
                    regions += self._checked(view, self.knowledge.detector.find(view, fine_maps))
            with transaction.atomic():
                Region.objects.filter(picture=picture, source=Source.MODEL, pattern__in=self.small).delete()
                _add_unless_judged(regions)
                Annotated.objects.filter(picture=picture).update(search=library.search)
            yield

    def search_digest(self, library: Library) -> str:
        """Differs when the small patterns must be looked for again. Empty if there are none."""
        limits = [(pk, self.limits[pk]) for pk in sorted(self.small)]
        choices = [
            (pattern.curator_vector, pattern.curator_weights)
            for pattern in Pattern.objects.filter(pk__in=self.small)
        ]
        basis = (
            self.knowledge.detector_lessons,
            limits,
            choices,
            library.picked_classifier,
            library.curator_rules,
        )
        return hashlib.sha256(repr(basis).encode()).hexdigest()[:16] if self.small else ""

    def _most_changed_first(self, pictures: list[int]) -> list[int]:
        if len(pictures) <= PICTURES_PER_COMMIT:
            return pictures
        rows = {pk: row for row, pk in enumerate(pictures)}
        columns = {pk: column for column, pk in enumerate(self.knowledge.patterns)}
        before, after = np.zeros((2, len(rows), len(columns)))
        old = Region.objects.filter(picture__in=pictures, source=Source.MODEL, pattern__in=self.large)
        for picture, pattern, confidence in old.order_by("confidence").values_list(
            "picture", "pattern", "confidence"
        ):
            before[rows[picture], columns[pattern]] = confidence
        for view in views_of(pictures):
            after[rows[view.id]] = self.knowledge.locator.confidences(view)
        for picture, pattern in Completion.objects.filter(
            picture__in=pictures, pattern__in=self.large
        ).values_list("picture", "pattern"):
            after[rows[picture], columns[pattern]] = 0
        changes = np.abs(after - before)[:, [columns[pk] for pk in self.large]].max(axis=1, initial=0)
        return [pictures[row] for row in np.argsort(-changes, kind="stable")]

    def _checked(self, view: View, finds: Sequence[Find]) -> list[Region]:
        """The finds as regions, less those that break a curator's limits."""
        finds = [find for find in finds if self.knowledge.patterns[find.pattern] in self.limits]
        if not finds:
            return []
        model, shapes = self.knowledge.classifier, [find.shape for find in finds]
        features = measure(view.pixels(MEASURED_SIZE), shapes)
        samples = samples_of(view, shapes, features, with_local="local" in model.classifier.reads)
        chances = model.probabilities(samples)
        claims = np.array([self.knowledge.patterns[find.pattern] for find in finds])
        doubts = 1 - chances / chances.max(axis=1, keepdims=True)
        doubt = (doubts * (claims[:, None] == model.classes)).sum(axis=1)
        confidences = np.array([find.confidence for find in finds]) * (1 - CLASSIFIERS_SAY * doubt)
        claimed = np.unique(claims)
        by_pattern = confidences[:, None] * (claims[:, None] == claimed)
        confidences = veto(by_pattern, claimed, samples, self.limits).sum(axis=1)
        return [
            Region.at(
                shapes[row],
                picture_id=view.id,
                pattern_id=int(claims[row]),
                source=Source.MODEL,
                confidence=float(confidences[row]),
                is_firm=bool(confidences[row] >= FIRM),
                features=features[row].tobytes(),
            )
            for row in np.flatnonzero(confidences).tolist()
        ]


def _completions(pictures: Collection[int]) -> dict[int, set[int]]:
    complete = defaultdict(set)
    for picture, pattern in Completion.objects.filter(picture__in=pictures).values_list("picture", "pattern"):
        complete[picture].add(pattern)
    return complete


def _add_unless_judged(regions: list[Region]) -> None:
    """Call within a transaction, so that nothing that a curator has said meanwhile is missed."""
    pictures = set(
        Picture.objects.filter(pk__in={r.picture_id for r in regions}).values_list("pk", flat=True)
    )
    patterns, complete = set(Pattern.objects.values_list("pk", flat=True)), _completions(pictures)
    said: dict[tuple[int, int], list[Shape]] = defaultdict(list)
    labels = Region.objects.filter(picture__in=pictures, source=Source.CURATOR)
    for judged in (*labels, *Rejection.objects.filter(picture__in=pictures)):
        said[judged.picture_id, judged.pattern_id].append(judged.shape)

    def is_open(region: Region) -> bool:
        picture, pattern = region.picture_id, region.pattern_id
        if picture not in pictures or pattern not in patterns or pattern in complete[picture]:
            return False
        return (picture, pattern) not in said or not already_said([region.shape], said[picture, pattern])[0]

    Region.objects.bulk_create(filter(is_open, regions))
