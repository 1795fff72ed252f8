"""Makes a training from the labels, pausing often, so that the worker can drop it when they change."""

import hashlib
import logging
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

import numpy as np
from django.db import transaction

from gallery import disk
from search.networks.checkpoints import RESNET, ModelMissing
from search.networks.resnet import fine_maps
from search.patterns import comparing
from search.patterns.knowledge import Knowledge
from search.patterns.models import Annotated, Library, Region, Source, Training
from search.patterns.profiles import learn_profiles, measure_new_labels
from search.patterns.reading import ordinary_views, taught_lessons
from search.vision.objects import detector
from search.vision.objects.lessons import Lesson
from search.vision.objects.locator import Locator

logger = logging.getLogger(__name__)
TRAININGS_KEPT = 10


def learn(is_thorough: bool) -> Iterator[None]:
    """A quick training compares no classifiers, and keeps the detector that it finds."""
    library = Library.get()
    yield from measure_new_labels()
    learn_profiles()
    patterns, lessons = taught_lessons()
    if not patterns:
        _adopt(None, library)
        return
    locator = Locator.learn(lessons, ordinary_views() or [lesson.view for lesson in lessons], len(patterns))
    examples = yield from comparing.examples_of(lessons, patterns, is_thorough)
    count = sum(len(lesson.labels) for lesson in lessons)
    training = Training(is_thorough=is_thorough, classifier=comparing.QUICK_CLASSIFIER, examples=count)
    if is_thorough:
        yield from comparing.compare(examples, library, training)
    knowledge = Knowledge(patterns, locator, comparing.fit(training.classifier, examples, library))
    if library.training:
        knowledge = _with_detector_of(Knowledge.load(library.training.arrays), knowledge)
    if is_thorough:
        knowledge = yield from _with_current_detector(knowledge, lessons)
    training.arrays = knowledge.saved()
    _adopt(training, library)


def _with_detector_of(earlier: Knowledge, knowledge: Knowledge) -> Knowledge:
    if not earlier.detector or not set(earlier.small_patterns) <= set(knowledge.patterns):
        return knowledge
    numbers = np.array([knowledge.patterns.index(pk) for pk in earlier.small_patterns])
    renumbered = replace(earlier.detector, patterns=numbers)
    return replace(knowledge, detector=renumbered, detector_lessons=earlier.detector_lessons)


def _with_current_detector(
    knowledge: Knowledge, lessons: Sequence[Lesson]
) -> Generator[None, None, Knowledge]:
    without = replace(knowledge, detector=None, detector_lessons="")
    small = detector.small_patterns(lessons, len(knowledge.patterns))
    if not small:
        return without
    lessons = detector.most_instructive(lessons, small)
    said = [(knowledge.patterns[number], _said_of(lesson, number)) for lesson in lessons for number in small]
    digest = hashlib.sha256(repr(said).encode()).hexdigest()
    if digest == knowledge.detector_lessons:
        return knowledge
    try:
        with disk.lock("download"):
            RESNET.fetch()
    except ModelMissing as error:
        logger.warning("%s Small objects are found only roughly without it.", error)
        return without
    learned = yield from detector.learn(lessons, small, fine_maps)
    return replace(knowledge, detector=learned, detector_lessons=digest)


def _said_of(lesson: Lesson, pattern: int) -> tuple[object, ...]:
    places = (
        [shape.box for own, shape in said if own == pattern] for said in (lesson.labels, lesson.rejections)
    )
    return lesson.view.id, lesson.rules_out_the_rest(pattern), *places


@transaction.atomic
def _adopt(training: Training | None, started: Library) -> None:
    """Put the training to use, unless a curator has rolled back since it was started."""
    library = Library.get()
    if library.learned != started.learned:
        return
    Training.objects.filter(is_thorough=False).delete()
    if training:
        training.save()
    else:
        Region.objects.filter(source=Source.MODEL).delete()
        Annotated.objects.all().delete()
    Library.objects.update(training=training, learned=started.taught)
    Training.objects.exclude(pk__in=Training.objects.values("pk")[:TRAININGS_KEPT]).only("pk").delete()
