"""Teaches the classifiers the labelled regions, and compares them."""

import logging
import time
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from search.patterns.models import Library, Pattern, Region, Source, Training, features_of
from search.patterns.profiles import model_of
from search.patterns.reading import MEASURED_SIZE
from search.patterns.training import BACKGROUND, class_names
from search.vision.arrays import Indices
from search.vision.learning import CLASSIFIERS, Model, Samples, Validation, cross_validate, fuzzy, sentences
from search.vision.learning.patterns import BY_K_MEANS, BY_MEAN, learn_patterns, pattern_model
from search.vision.learning.samples import thinned
from search.vision.learning.trees import tree_rules
from search.vision.objects.examples import counter_examples, joined, samples_of
from search.vision.objects.feature_names import FEATURES
from search.vision.objects.features import measure
from search.vision.objects.lessons import Lesson
from search.vision.objects.shapes import Shape

logger = logging.getLogger(__name__)
QUICK_CLASSIFIER = "logistic"
MOST_EXAMPLES = 900


@dataclass(frozen=True)
class Examples:
    samples: Samples
    labels: Indices
    shapes: list[Shape]


def examples_of(
    lessons: Sequence[Lesson], patterns: list[int], is_thorough: bool
) -> Generator[None, None, Examples]:
    """Labelled regions and counter-examples, thinned evenly. A quick training opens no picture for them."""
    views = {lesson.view.id: lesson.view for lesson in lessons}
    regions = list(Region.objects.filter(source=Source.CURATOR, picture__in=views).order_by("pk"))
    drawn = {region.pattern_id for region in regions if not region.is_whole}
    regions = [region for region in regions if not region.is_whole or region.pattern_id not in drawn]
    models = [shape for lesson in lessons for _, shape in lesson.labels]
    regions += [
        Region.at(shape, picture_id=lesson.view.id, pattern_id=BACKGROUND)
        for lesson in lessons
        for shape in counter_examples(lesson, models, len(patterns))
    ]
    codes = np.unique([region.pattern_id for region in regions], return_inverse=True)[1]
    regions = sorted(
        (regions[row] for row in thinned(codes, MOST_EXAMPLES)), key=lambda region: region.picture_id
    )
    parts = []
    for picture, group in groupby(regions, lambda region: region.picture_id):
        own, view = list(group), views[picture]
        shapes = [region.shape for region in own]
        if all(region.features for region in own):
            features = features_of(own)
        elif is_thorough:
            features = measure(view.pixels(MEASURED_SIZE), shapes)
            yield
        else:
            features = np.zeros((len(own), len(FEATURES)), np.float32)
        parts.append(samples_of(view, shapes, features, with_local=is_thorough))
    labels = np.array([region.pattern_id for region in regions])
    return Examples(joined(parts), labels, [region.shape for region in regions])


def compare(examples: Examples, library: Library, training: Training) -> Iterator[None]:
    """Choose the training's classifier, and fill in its reports."""
    results: dict[str, Validation] = {}
    for slug, classifier in CLASSIFIERS.items():
        start = time.process_time()
        result = cross_validate(classifier, examples.samples, examples.labels)
        if not isinstance(result, Validation):
            break
        results[slug], seconds = result, round(time.process_time() - start, 2)
        training.comparison.append(
            {
                "classifier": slug,
                "title": classifier.title,
                "f1": round(result.macro_f1, 4),
                "seconds": seconds,
            }
        )
        yield
    training.comparison.sort(key=lambda row: -row["f1"])
    best = training.comparison[0]["classifier"] if results else QUICK_CLASSIFIER
    training.classifier = library.picked_classifier if library.picked_classifier in CLASSIFIERS else best
    names = defaultdict(str, class_names())
    rules = fuzzy.rules_of(fuzzy.FUZZY.fit(examples.samples, examples.labels))
    training.rules = sentences.write_rules(rules, names)
    training.tree = "\n".join(tree_rules(CLASSIFIERS["cart"].fit(examples.samples, examples.labels), names))
    if results:
        _report(results[training.classifier], examples, names, training)


def fit(slug: str, examples: Examples, library: Library) -> Model:
    """The classifier, with a curator's rules or model vectors in place of those that it would learn."""
    model = CLASSIFIERS[slug].fit(examples.samples, examples.labels)
    if model.classifier in (BY_MEAN, BY_K_MEANS):
        patterns = learn_patterns(examples.samples, examples.labels)
        edited = Pattern.objects.filter(pk__in=patterns).exclude(learned={})
        return pattern_model(patterns | {pattern.pk: model_of(pattern) for pattern in edited}, FEATURES)
    if model.classifier is fuzzy.FUZZY and library.curator_rules:
        try:
            return fuzzy.with_rules(
                model, sentences.parse_rules(library.curator_rules, FEATURES, class_names())
            )
        except ValueError as error:
            logger.warning("The learned rules serve in place of the curator's. %s", error)
    return model


def _report(result: Validation, examples: Examples, names: dict[int, str], training: Training) -> None:
    classes = result.classes.tolist()
    training.classes = [
        {"pattern": pk, "name": names[pk], "f1": round(float(f1), 4) if is_tested else None}
        for pk, f1, is_tested in zip(classes, result.f1, result.tested, strict=True)
    ]
    training.confusion = result.confusion.tolist()
    training.mistakes = [
        {
            "picture": int(examples.samples.pictures[row]),
            "box": examples.shapes[row].box,
            "truth": classes.index(examples.labels[row]),
            "guess": classes.index(result.predicted[row]),
        }
        for row in result.mistakes
    ]
