"""Suggests the collection's own subjects, by an annotator that has learned from its captions."""

import hashlib
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta

import numpy as np
from django.db.models import Exists, OuterRef
from django.utils import timezone

from gallery.audience import Audience
from gallery.models import Item, Subject, SuggestionPolicy, Tagging
from search.describing.methods import PATCHES
from search.indexes.files import descriptions_of
from search.subjects.models import CaptionStudy
from search.subjects.suggester import Guesses, Suggester
from search.vision.arrays import Floats
from search.vision.objects.patches import SIDE, PatchGrid

LEAST_EXAMPLES, MOST_EXAMPLES = 30, 2000
LEAST_USES, MOST_WORDS = 5, 500
REST = timedelta(minutes=5)
"""Between one study and the next that nobody has asked for."""
TILES = 4
"""A picture's regions are this many by this many squares of its patches."""


def suggester(annotator: str) -> Suggester | None:
    """None until the annotator has learned."""
    study = CaptionStudy.get()
    if study.annotator != annotator:
        return None

    def guess(descriptions: Sequence[bytes]) -> list[Guesses]:
        from search.subjects.annotating import Calibrated

        with np.load(io.BytesIO(study.arrays)) as arrays:
            guesses = Calibrated.load(arrays).guess([_regions(data) for data in descriptions])
        remaining = set(Subject.objects.values_list("pk", flat=True))
        return [{int(word): own[word] for word in own if int(word) in remaining} for own in guesses]

    return Suggester(f"{annotator} {study.basis}", PATCHES, guess)


def study_if_due() -> bool:
    """Learn when a curator asks, or when the chosen annotator's examples have changed. Tells if it did."""
    policy, study = SuggestionPolicy.get(), CaptionStudy.get()
    has_rested = study.made_at is None or timezone.now() - study.made_at > REST
    if not study.is_wanted and not (policy.learns_from_captions and has_rested):
        return False
    examples = _examples()
    basis = hashlib.sha256(repr((PATCHES.version, examples)).encode()).hexdigest()[:16]
    if not study.is_wanted and basis == study.basis:
        return False
    study = CaptionStudy(pk=1, made_at=timezone.now(), basis=basis, examples=len(examples))
    if len(examples) >= LEAST_EXAMPLES:
        _learn(study, examples, policy.method)
    study.is_wanted = SuggestionPolicy.get().method != policy.method
    study.save()
    return True


def _learn(study: CaptionStudy, examples: dict[int, list[str]], chosen: str) -> None:
    from search.subjects.annotating import TooUniform, hold_trial
    from search.vision.learning.annotators import ANNOTATORS

    stored = descriptions_of(PATCHES).filter(picture__in=examples).values_list("picture", "data")
    regions = {picture_id: _regions(bytes(data)) for picture_id, data in stored.iterator(100)}
    bags, words = list(regions.values()), [examples[picture_id] for picture_id in regions]
    try:
        trials = {slug: hold_trial(annotator, bags, words) for slug, annotator in ANNOTATORS.items()}
    except TooUniform:
        return
    study.scores = [
        {
            "title": ANNOTATORS[slug].title,
            "precision": trial.precision,
            "recall": trial.recall,
            "f1": trial.f1,
        }
        for slug, trial in sorted(trials.items(), key=lambda pair: -pair[1].f1)
    ]
    if chosen in trials:
        np.savez(file := io.BytesIO(), allow_pickle=False, **trials[chosen].model.refit(bags, words).save())
        study.annotator, study.arrays = chosen, file.getvalue()


def _examples() -> dict[int, list[str]]:
    """Subject ids as words, by picture. Only public items teach, so no suggestion betrays a hidden one."""
    described = descriptions_of(PATCHES).filter(picture=OuterRef("first_picture"))
    items = Item.objects.visible_to(Audience.VISITOR).filter(Exists(described))
    pairs = list(Tagging.objects.filter(item__in=items).values_list("item__first_picture", "subject"))
    uses = Counter(subject_id for _, subject_id in pairs)
    common = {subject_id for subject_id, count in uses.most_common(MOST_WORDS) if count >= LEAST_USES}
    words = defaultdict(list)
    for picture_id, subject_id in sorted(pairs):
        if subject_id in common:
            words[picture_id].append(str(subject_id))
    return dict(list(words.items())[:: len(words) // (MOST_EXAMPLES + 1) + 1])


def _regions(description: bytes) -> Floats:
    strips = np.eye(TILES, dtype=np.float32).repeat(SIDE // TILES, axis=1)
    return PatchGrid.unpack(description).pool(np.kron(strips, strips))
