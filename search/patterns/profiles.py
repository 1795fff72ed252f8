"""Each pattern's model vector, weights, ranges and location: as learned, or as set by a curator."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf

import numpy as np
from django.db import transaction

from search.patterns.models import Pattern, Region, Source
from search.patterns.reading import MEASURED_SIZE, pixels_or_blank
from search.vision.learning import patterns as pattern_models
from search.vision.objects.examples import measured_samples
from search.vision.objects.feature_names import FEATURES
from search.vision.objects.features import measure
from search.vision.term_weights import learn_companions


def measure_new_labels() -> Iterator[None]:
    unmeasured = Region.objects.filter(source=Source.CURATOR, features=b"")
    for picture in set(unmeasured.values_list("picture", flat=True)):
        regions = list(unmeasured.filter(picture=picture))
        features = measure(pixels_or_blank(picture, MEASURED_SIZE), [region.shape for region in regions])
        for region, own in zip(regions, features, strict=True):
            region.features = own.tobytes()
        Region.objects.bulk_update(regions, ["features"])
        yield


def learn_profiles() -> None:
    labels = Region.objects.filter(source=Source.CURATOR).exclude(features=b"")
    rows = list(labels.values_list("pattern", "picture", "is_whole", "features"))
    pictures = defaultdict(set)
    for owner, picture, _, _ in rows:
        pictures[picture].add(owner)
    companions = learn_companions(list(pictures.values()))
    drawn = {pattern for pattern, _, is_whole, _ in rows if not is_whole}
    examples = [
        (pattern, data) for pattern, _, is_whole, data in rows if not is_whole or pattern not in drawn
    ]
    features = np.frombuffer(b"".join(data for _, data in examples), np.float32).reshape(-1, len(FEATURES))
    owners, patterns = np.array([pattern for pattern, _ in examples]), list(Pattern.objects.all())
    models = {
        k_means: pattern_models.learn_patterns(measured_samples(features), owners, k_means) if rows else {}
        for k_means in {pattern.uses_k_means for pattern in patterns}
    }
    with transaction.atomic():
        for pattern in patterns:
            learned: dict[str, object] = {}
            if model := models[pattern.uses_k_means].get(pattern.pk):
                learned = {"vector": model.vector, "weights": model.weights, "scales": model.scales}
                learned |= {"ranges": model.limits.ranges, "location": model.limits.location}
                learned |= {"companions": sorted(companions[pattern.pk])}
            Pattern.objects.filter(pk=pattern.pk).update(learned=learned)


def model_of(pattern: Pattern) -> pattern_models.Pattern:
    """With the curator's values, and only the curator's limits: learned ones describe, but do not bind."""
    ranges = {
        name: (-inf if low is None else low, inf if high is None else high)
        for name, (low, high) in pattern.curator_ranges.items()
    }
    limits = pattern_models.Limits(ranges, pattern.curator_location and tuple(pattern.curator_location))
    return pattern_models.Pattern(pattern.vector, pattern.weights, pattern.scales, limits)
