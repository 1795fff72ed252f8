"""What curators do to labels. Each call is one transaction that touches only the rows it names.

So two people can label one picture at once. Each call returns a Step, which `undo` takes back. The worker
notices the change and retrains.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.apps import apps
from django.contrib.auth.models import User
from django.core import serializers, signing
from django.db import models, transaction

from gallery.models import Picture
from search.patterns.models import Annotated, Completion, Pattern, Region, Rejection, Source, Step
from search.patterns.places import already_said, is_same
from search.vision.objects.shapes import Shape

STEPS_KEPT = 2000
Row = Region | Rejection | Completion
Kind = TypeVar("Kind", Region, Rejection)


def add(picture: Picture, pattern: Pattern, shape: Shape, user: User | None) -> tuple[Region, Step]:
    """Label a place, given as `Shape.of_box(...)`, `Shape.of_outline(...)` or `shapes.WHOLE`.

    The machine's label there gives way. If a curator's is there already, that one is returned.
    """
    with _editing(user) as edit:
        region = edit.label(picture.pk, pattern.pk, shape)
    return region, edit.step


def change(region: Region, pattern: Pattern, shape: Shape, user: User | None) -> tuple[Region, Step]:
    """Move or rename a label. A machine's label becomes the curator's."""
    with _editing(user) as edit:
        if region.source == Source.MODEL and pattern.pk != region.pattern_id:
            edit.reject(region)
        edit.delete(Region.objects.filter(pk=region.pk))
        changed = edit.label(region.picture_id, pattern.pk, shape)
    return changed, edit.step


def remove(region: Region, user: User | None) -> Step:
    """Take a label away. For a machine's, that is a rejection."""
    with _editing(user) as edit:
        if region.source == Source.MODEL:
            edit.reject(region)
        edit.delete(Region.objects.filter(pk=region.pk))
    return edit.step


def review(accepted: Iterable[Region], rejected: Iterable[Region], user: User | None) -> Step:
    """Judge machine labels, which may have been replaced meanwhile: see `region_of`."""
    with _editing(user) as edit:
        for region in accepted:
            edit.label(region.picture_id, region.pattern_id, region.shape)
        for region in rejected:
            edit.reject(region)
    return edit.step


def accept(regions: Iterable[Region], user: User | None) -> Step:
    return review(regions, (), user)


def reject(regions: Iterable[Region], user: User | None) -> Step:
    return review((), regions, user)


def set_complete(picture: Picture, patterns: Iterable[Pattern], is_complete: bool, user: User | None) -> Step:
    """Say whether every instance of these patterns here is labelled. If so, the machine adds none."""
    with _editing(user) as edit:
        for pattern in patterns:
            completions = picture.completions.filter(pattern=pattern)
            if not is_complete:
                edit.delete(completions)
            elif not completions.exists():
                edit.save(Completion(picture=picture, pattern=pattern))
                edit.delete(picture.regions.filter(pattern=pattern, source=Source.MODEL))
    return edit.step


def undo(step: Step) -> Step:
    """Take back one step, and leave everybody's other work. Undoing the step returned does it again."""
    with _editing(step.user) as edit:
        if Step.objects.filter(pk=step.pk).delete()[0]:
            for model, ids in step.added.items():
                edit.delete(apps.get_model(model).objects.filter(pk__in=ids))
            for stored in serializers.deserialize("json", step.removed):
                if isinstance(stored.object, Row) and _can_return(stored.object):
                    edit.save(stored.object)
    return edit.step


def token_of(region: Region) -> str:
    """Names a machine label in a form, and still serves after a training has replaced that label."""
    fields = [region.picture_id, region.pattern_id, region.box, region.outline, region.is_whole]
    return signing.Signer(salt=__name__).sign_object(fields, compress=True)


def region_of(token: str) -> Region | None:
    """An unsaved copy of the machine label. None if the token is false, or its picture or pattern is gone."""
    try:
        picture, pattern, box, outline, is_whole = signing.Signer(salt=__name__).unsign_object(token)
    except signing.BadSignature:
        return None
    shape = Shape(tuple(box), tuple(outline), is_whole)
    region = Region.at(shape, picture_id=picture, pattern_id=pattern, source=Source.MODEL)
    return region if _has_owners(region) else None


class _Edit:
    step: Step

    def __init__(self, user: User | None) -> None:
        self.user = user
        self.added: list[Row] = []
        self.removed: list[Row] = []

    def save(self, row: Row) -> None:
        row.save(force_insert=True)
        self.added.append(row)

    def delete(self, rows: Iterable[Row]) -> None:
        for row in rows:
            type(row).objects.filter(pk=row.pk).delete()
            self.removed.append(row)

    def label(self, picture_id: int, pattern_id: int, shape: Shape) -> Region:
        region = Region.at(shape, picture_id=picture_id, pattern_id=pattern_id, made_by=self.user)
        if twin := _twin_of(region):
            return twin
        self._clear_machine_labels(region)
        self.delete(
            rejection
            for rejection in _beside(Rejection, region)
            if rejection.is_whole or is_same(rejection.shape, shape)
        )
        self.save(region)
        return region

    def reject(self, region: Region) -> None:
        owners = {"picture_id": region.picture_id, "pattern_id": region.pattern_id}
        rejection = Rejection.at(region.shape, **owners, made_by=self.user)
        self._clear_machine_labels(rejection)
        if not _twin_of(region) and not any(
            is_same(old.shape, region.shape) for old in _beside(Rejection, region)
        ):
            self.save(rejection)

    def _clear_machine_labels(self, said: Region | Rejection) -> None:
        guesses = list(_beside(Region, said).filter(source=Source.MODEL))
        settled = already_said([guess.shape for guess in guesses], [said.shape])
        self.delete(guess for guess, is_settled in zip(guesses, settled, strict=True) if is_settled)


@contextmanager
def _editing(user: User | None) -> Iterator[_Edit]:
    with transaction.atomic():
        yield (edit := _Edit(user))
        added: dict[str, list[int]] = {}
        for row in edit.added:
            added.setdefault(row._meta.label, []).append(row.pk)
        edit.step = Step.objects.create(
            user=user, added=added, removed=serializers.serialize("json", edit.removed)
        )
        Step.objects.filter(pk__lte=edit.step.pk - STEPS_KEPT).delete()
        # Where a curator takes something back, the machine may speak again.
        taken_back = [row for row in edit.removed if getattr(row, "source", None) != Source.MODEL]
        Annotated.objects.filter(picture__in={row.picture_id for row in taken_back}).delete()


def _beside(kind: type[Kind], row: Row) -> models.QuerySet[Kind]:
    return kind._default_manager.filter(picture=row.picture_id, pattern=row.pattern_id)


def _twin_of(region: Region) -> Region | None:
    labels = _beside(Region, region).filter(source=Source.CURATOR)
    return next((label for label in labels if is_same(label.shape, region.shape)), None)


def _has_owners(row: Row) -> bool:
    return (
        Picture.objects.filter(pk=row.picture_id).exists()
        and Pattern.objects.filter(pk=row.pattern_id).exists()
    )


def _can_return(row: Row) -> bool:
    """Whether a deleted row still has its picture and pattern, and nobody has said the same since."""
    if not _has_owners(row):
        return False
    if isinstance(row, Completion):
        return not Completion.objects.filter(picture=row.picture_id, pattern=row.pattern_id).exists()
    if not User.objects.filter(pk=row.made_by_id or 0).exists():
        row.made_by = None
    if isinstance(row, Region) and row.source == Source.CURATOR:
        return not _twin_of(row)
    others = _beside(Region, row) if isinstance(row, Region) else _beside(Rejection, row)
    return not any(is_same(other.shape, row.shape) for other in others)
