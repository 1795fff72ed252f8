"""Patterns, labels, and what has been learned from them. Change labels through `labelling`."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING, Self

import numpy as np
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.audience import Audience
from gallery.models import Picture, Subject
from gallery.models.terms import Term
from gallery.text import name_key
from search.vision.objects.feature_names import FEATURES
from search.vision.objects.shapes import Box, Shape

if TYPE_CHECKING:
    from search.vision.arrays import Floats


class Pattern(Term):
    """A class of region.

    Training writes `learned` and nothing else. The `curator_` fields hold only what a curator has set, by
    the names in FEATURES, and the properties give the two together.
    """

    subject = models.ForeignKey(
        Subject, models.SET_NULL, null=True, blank=True, related_name="patterns", verbose_name=_("subject")
    )
    is_blocked = models.BooleanField(
        _("blocked"), default=False, help_text=_("The machine never gives this label.")
    )
    is_held_back = models.BooleanField(
        _("held back"), default=False, help_text=_("Visitors see this label only where a curator gave it.")
    )
    uses_k_means = models.BooleanField(
        _("model vector by k-means"),
        default=False,
        help_text=_("The centre of the examples' largest cluster, in place of their mean."),
    )
    learned = models.JSONField(default=dict, editable=False)
    """`vector`, `weights`, `scales`, `ranges`, `location` and `companions`, once the pattern has examples."""
    curator_vector = models.JSONField(_("model vector"), default=dict, blank=True)
    curator_weights = models.JSONField(_("feature weights"), default=dict, blank=True)
    curator_ranges = models.JSONField(_("allowed ranges"), default=dict, blank=True)
    """[low, high] for a feature, where None leaves that end open. Binds every classifier."""
    curator_location = models.JSONField(_("location"), null=True, blank=True)
    """The box that must hold a region's centre. Binds every classifier."""

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["key"], name="one_pattern_of_a_name")]
        verbose_name = _("pattern")
        verbose_name_plural = _("patterns")

    def clean(self) -> None:
        if Pattern.objects.filter(key=name_key(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError({"name": _("There is already a pattern of this name.")})
        for name in {*self.curator_vector, *self.curator_weights, *self.curator_ranges} - set(FEATURES):
            raise ValidationError(gettext("“%s” is not a feature.") % name)
        if not all(0 <= weight <= 1 for weight in self.curator_weights.values()):
            raise ValidationError(_("A weight must be from 0 to 1."))
        if any(None not in ends and ends[0] > ends[1] for ends in self.curator_ranges.values()):
            raise ValidationError(_("A range must not end before it begins."))

    @classmethod
    def named(cls, name: str) -> "Pattern":
        """The pattern of this name, whatever its case. A new one is filed under the subject of that name."""
        key = name_key(name)
        if not 0 < len(key) <= 500:
            raise ValueError(gettext("A pattern's name must have from 1 to 500 characters."))
        defaults = {"name": " ".join(name.split()), "subject": Subject.objects.filter(key=key).first}
        return cls.objects.get_or_create(key=key, defaults=defaults)[0]

    @property
    def vector(self) -> dict[str, float]:
        return {**self.learned.get("vector", {}), **self.curator_vector}

    @property
    def weights(self) -> dict[str, float]:
        return {**self.learned.get("weights", {}), **self.curator_weights}

    @property
    def scales(self) -> dict[str, float]:
        """The difference from the vector at which each feature is wholly unlike."""
        return dict(self.learned.get("scales", {}))

    @property
    def ranges(self) -> dict[str, list[float | None]]:
        return {**self.learned.get("ranges", {}), **self.curator_ranges}

    @property
    def location(self) -> list[float] | None:
        box: list[float] | None = self.curator_location or self.learned.get("location")
        return box


class Placed(models.Model):
    """Something said about a pattern at one place in a picture."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="%(class)ss")
    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="%(class)ss")
    x = models.FloatField()
    y = models.FloatField()
    width = models.FloatField()
    height = models.FloatField()
    outline = models.JSONField(default=list)
    """Corners as [x, y]. Empty for a plain box."""
    is_whole = models.BooleanField(_("whole picture"), default=False)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.pattern} in {self.picture}"

    @classmethod
    def at(cls, shape: Shape, **fields: object) -> Self:
        """An unsaved one."""
        box = dict(zip(("x", "y", "width", "height"), shape.box, strict=True))
        return cls(**box, outline=[*map(list, shape.outline)], is_whole=shape.is_whole, **fields)

    @property
    def box(self) -> Box:
        return self.x, self.y, self.width, self.height

    @property
    def shape(self) -> Shape:
        return Shape(self.box, tuple((x, y) for x, y in self.outline), self.is_whole)


class Source(models.TextChoices):
    CURATOR = "curator", _("Curator")
    MODEL = "model", _("Machine")


class Region(Placed):
    """A label. The machine's are replaced after every training, so forms use `labelling.token_of`."""

    source = models.CharField(max_length=10, choices=Source, default=Source.CURATOR)
    confidence = models.FloatField(default=1)
    is_firm = models.BooleanField(default=True)
    """A machine label that is not firm is only a suggestion to curators, and a weak result."""
    features = models.BinaryField(default=b"")
    """One float32 for each of FEATURES. Empty on a curator's region until the next training."""

    class Meta:
        indexes = [models.Index(fields=["source", "pattern"])]
        verbose_name = _("label")
        verbose_name_plural = _("labels")


def features_of(regions: Iterable[Region]) -> "Floats":
    """(n, len(FEATURES)), for regions that have been measured."""
    return np.frombuffer(b"".join(region.features for region in regions), np.float32).reshape(
        -1, len(FEATURES)
    )


def withheld_from(audience: Audience) -> models.QuerySet[Pattern]:
    """The patterns of which the audience sees only the curators' labels."""
    held_back = models.Q(is_held_back=True) if audience is Audience.VISITOR else models.Q()
    return Pattern.objects.filter(models.Q(is_blocked=True) | held_back)


def visible_regions(audience: Audience, with_doubtful: bool = False) -> models.QuerySet[Region]:
    """The one rule for who sees which label."""
    regions = _visible_regions(audience, timezone.localdate())
    return regions.all() if with_doubtful else regions.filter(is_firm=True)


@lru_cache(maxsize=len(Audience))
def _visible_regions(audience: Audience, today: date) -> models.QuerySet[Region]:
    """Only the query is remembered, which takes longer to build than to run."""
    picture = Picture.objects.visible_to(audience).filter(pk=models.OuterRef("picture_id"))
    regions = Region.objects.filter(models.Exists(picture))
    return regions.exclude(pattern__in=withheld_from(audience), source=Source.MODEL)


class LabelChange(models.Model):
    """The last time that a picture's labels changed. Written by the triggers in `search.patterns.changes`."""

    picture_id = models.BigIntegerField(unique=True)
    stamp = models.BigIntegerField()

    def __str__(self) -> str:
        return f"change {self.pk} to the labels of picture {self.picture_id}"


class Rejection(Placed):
    """A curator's “this is not one”. The machine never gives that label there again."""


class Completion(models.Model):
    """Every instance of the pattern in this picture is labelled, so the rest of the picture is not one."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="completions", db_index=False)
    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="completions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "pattern"], name="one_completion")]

    def __str__(self) -> str:
        return f"all of {self.pattern} in {self.picture}"


class Step(models.Model):
    """One change to the labels, with what it takes to undo it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    added = models.JSONField(default=dict)
    """The ids of the new rows, by model."""
    removed = models.TextField(default="[]")
    """The deleted rows, serialised."""

    def __str__(self) -> str:
        return f"step {self.pk}"


class Training(models.Model):
    """What was learned from the labels at one time. Classes are pattern ids, and 0 is “none of them”."""

    made_at = models.DateTimeField(_("when"), auto_now_add=True)
    is_thorough = models.BooleanField(default=False)
    """A quick training comes first, and compares nothing. The thorough one then replaces it."""
    classifier = models.CharField(_("classifier"), max_length=50)
    """The key in CLASSIFIERS of the one in use."""
    examples = models.PositiveIntegerField(_("labels"), default=0)
    comparison = models.JSONField(default=list)
    """Best first: {"classifier", "title", "f1", "seconds"}. Empty while too few pictures are labelled."""
    classes = models.JSONField(default=list)
    """{"pattern", "name", "f1"} for the classifier in use. `f1` is None for a class in only one picture."""
    confusion = models.JSONField(default=list)
    """Counts in the order of `classes`: a row for each true class, a column for each predicted one."""
    mistakes = models.JSONField(default=list)
    """Worst first: {"picture", "box", "truth", "guess"}, the last two as positions in `classes`."""
    rules = models.TextField(blank=True)
    """The fuzzy rules that these labels give, as sentences."""
    tree = models.TextField(blank=True)
    """The decision tree that these labels give, as rules."""
    arrays = models.BinaryField()
    """The model, as an .npz file without pickles. It is large, so defer it in lists."""

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("training")
        verbose_name_plural = _("trainings")

    def __str__(self) -> str:
        return f"training {self.pk}"


class Library(models.Model):
    """The state of the library as a whole. There is one row, and `search.patterns.training` changes it."""

    training = models.ForeignKey(Training, models.SET_NULL, null=True, related_name="+")
    """The one in use."""
    picked_classifier = models.CharField(max_length=50, blank=True)
    """A curator's choice. Empty for the best."""
    curator_rules = models.TextField(blank=True)
    """Sentences that take the place of the learned fuzzy rules."""
    taught = models.BigIntegerField(default=0)
    """Triggers count up here whenever curators change what there is to learn from."""
    learned = models.BigIntegerField(default=0)
    """What `taught` was for the training in use."""
    shown = models.BigIntegerField(default=0)
    """Triggers change this whenever any label or pattern changes, for caches to follow."""
    search = models.CharField(max_length=16, db_default="")
    """Names the present way of looking for small patterns. Empty if there are none."""

    def __str__(self) -> str:
        return "pattern library"

    @classmethod
    def get(cls) -> "Library":
        return cls.objects.get_or_create(pk=1)[0]


class Annotated(models.Model):
    """The training that the machine's labels on a picture come from."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="+")
    training_id = models.BigIntegerField()
    search = models.CharField(max_length=16, default="")
    """What `Library.search` was when small patterns were last looked for here."""

    def __str__(self) -> str:
        return f"picture {self.picture_id} by training {self.training_id}"
