"""What curators can decide about training. The worker does the work, so these return at once."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from gallery.models import Picture
from search.describing.methods import PATCHES
from search.models import Description
from search.patterns.models import Annotated, Library, Pattern, Training
from search.vision.objects.feature_names import FEATURES

BACKGROUND = 0
"""The class of regions that are none of the patterns."""


@dataclass(frozen=True)
class Progress:
    is_learning: bool
    """Labels have changed since the training in use."""
    pictures_left: int
    """Those that the training in use has yet to label."""


def progress() -> Progress:
    library = Library.get()
    left = (
        max(unannotated(library.training_id).count(), unsearched(library).count())
        if library.training_id
        else 0
    )
    return Progress(library.taught != library.learned, left)


def unannotated(training_id: int) -> QuerySet[Picture]:
    described = Description.objects.filter(
        picture=OuterRef("pk"), method=PATCHES.name, version=PATCHES.version
    )
    done = Annotated.objects.filter(picture=OuterRef("pk"), training_id=training_id)
    return Picture.objects.current().filter(Exists(described), ~Exists(done))


def unsearched(library: Library) -> QuerySet[Annotated]:
    """The pictures in which small patterns have yet to be looked for."""
    behind = Annotated.objects.filter(picture__retired_at=None).exclude(search=library.search)
    return behind if library.search else behind.none()


def classifier_titles() -> dict[str, str]:
    """The classifiers that a curator can pick. This loads scikit-learn."""
    from search.vision.learning import CLASSIFIERS

    return {slug: classifier.title for slug, classifier in CLASSIFIERS.items()}


def pick_classifier(slug: str) -> None:
    """Use this classifier from now on, or with "" the best. Raises ValueError."""
    if slug and slug not in classifier_titles():
        raise ValueError(_("There is no classifier named “%s”.") % slug)
    retrain(picked_classifier=slug)


def set_rules(sentences: str) -> None:
    """Give the fuzzy classifier these rules, or with "" let it learn its own. Raises RuleError."""
    from search.vision.learning.sentences import parse_rules

    parse_rules(sentences, FEATURES, class_names())
    retrain(curator_rules=sentences.strip())


def class_names() -> dict[int, str]:
    return {BACKGROUND: "something else", **dict(Pattern.objects.values_list("pk", "name"))}


def retrain(**choices: str) -> None:
    Library.objects.filter(pk=Library.get().pk).update(taught=F("taught") + 1, **choices)


@transaction.atomic
def roll_back(training: Training) -> None:
    """Label the pictures by an earlier training. It stays in use until the labels next change."""
    # Counting up makes the worker drop a training that it has under way.
    later = F("taught") + 1
    Library.objects.filter(pk=Library.get().pk).update(training=training, taught=later, learned=later)
