"""What the studio's editor can ask for. Each action is saved by itself, and names only what it changes."""

from dataclasses import dataclass
from typing import Annotated, Literal

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, TypeAdapter

from gallery.models import Picture
from search.patterns import labelling
from search.patterns.models import Pattern, Region, Source, Step
from search.studio.pages import ids_in
from search.vision.objects.shapes import WHOLE, Box, Point, Shape

Id = Annotated[int, Field(ge=1, lt=2**63)]


@dataclass(frozen=True)
class Done:
    step: Step | None
    label: Region | None = None


class Place(BaseModel):
    box: Box
    outline: list[Point] = []
    is_whole: bool = False

    def to_shape(self) -> Shape:
        if self.is_whole:
            return WHOLE
        return Shape.of_outline(self.outline) if self.outline else Shape.of_box(*self.box)


class Label(BaseModel):
    """Add a label or, given its key, move, rename or accept one."""

    action: Literal["label"]
    key: str = ""
    name: str
    shape: Place

    def do(self, picture: Picture, user: User) -> Done:
        shape = self.shape.to_shape()
        pattern = Pattern.named(self.name.replace("\0", " "))
        if old := _find(self.key, picture):
            label, step = labelling.change(old, pattern, shape, user)
        else:
            # If a colleague has changed or removed the label meanwhile, both people's work is kept.
            label, step = labelling.add(picture, pattern, shape, user)
        return Done(step, label)


class Remove(BaseModel):
    action: Literal["remove"]
    key: str

    def do(self, picture: Picture, user: User) -> Done:
        label = _find(self.key, picture)
        return Done(labelling.remove(label, user) if label else None)


class Accept(BaseModel):
    action: Literal["accept"]
    keys: list[str]

    def do(self, picture: Picture, user: User) -> Done:
        return Done(labelling.accept(filter(None, (_find(key, picture) for key in self.keys)), user))


class Complete(BaseModel):
    action: Literal["complete"]
    patterns: list[Id]
    is_complete: bool

    def do(self, picture: Picture, user: User) -> Done:
        patterns = Pattern.objects.filter(pk__in=self.patterns)
        return Done(labelling.set_complete(picture, patterns, self.is_complete, user))


class Undo(BaseModel):
    action: Literal["undo"]
    step: Id

    def do(self, picture: Picture, user: User) -> Done:
        return Done(undo_own(self.step, user))


Action = Label | Remove | Accept | Complete | Undo
ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="action")])


def undo_own(step_id: int, user: User) -> Step:
    """Raises ValueError."""
    if step := Step.objects.filter(pk=step_id, user=user).first():
        return labelling.undo(step)
    raise ValueError(_("That step can no longer be undone."))


def key_of(label: Region) -> str:
    return labelling.token_of(label) if label.source == Source.MODEL else str(label.pk)


def _find(key: str, picture: Picture) -> Region | None:
    if ids := ids_in([key]):
        return picture.regions.filter(pk__in=ids, source=Source.CURATOR).first()
    guess = labelling.region_of(key)
    return guess if guess and guess.picture_id == picture.pk else None
