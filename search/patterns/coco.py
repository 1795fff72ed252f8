"""Labels in and out as COCO JSON (cocodataset.org/#format-data)."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gallery.audience import Audience
from gallery.models import Picture
from search.patterns.file_names import PictureFinder
from search.patterns.models import Completion, Pattern, Region, Source, visible_regions
from search.patterns.places import SAME_OVERLAP
from search.vision.objects.shapes import WHOLE, Shape, boxes_of, overlaps

TURNED = 0.1
"""A size whose proportions differ by more than this from the picture's belongs to some other view of it."""


class NotCoco(ValueError):
    """The file cannot be read at all. The message says why."""


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Image(_Record):
    id: str
    file_name: str
    width: float | None = None
    height: float | None = None
    page: int = 0
    complete_for: list[str] | None = None
    """Our own addition, for a picture that is fully labelled for only these categories."""


class _Category(_Record):
    id: str
    name: Annotated[str, Field(pattern=r"\S", max_length=500)]


class _Annotation(_Record):
    image_id: str
    category_id: str
    bbox: list[float] | None = None
    segmentation: list[list[float]] | list[float] | dict[str, object] | None = None
    whole_picture: bool = False


class _File(_Record):
    images: list[_Image]
    categories: list[_Category]
    annotations: list[_Annotation] = []


@dataclass
class Outcome:
    pictures: int = 0
    added: int = 0
    present: int = 0
    """Labels that were there already."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """Each file name, with the reason."""


def import_labels(content: bytes, user: User | None = None) -> Outcome:
    """Add the labels that are new. A listed picture counts as fully labelled. Raises NotCoco."""
    file, outcome, finder = _parsed(content), Outcome(), PictureFinder()
    notes = defaultdict(list)
    for note in file.annotations:
        notes[note.image_id].append(note)
    for image_id in sorted(notes.keys() - {image.id for image in file.images}):
        outcome.skipped.append((_("image %s") % image_id, _("it has annotations, but is not in “images”")))
    with transaction.atomic():
        patterns = {category.id: Pattern.named(category.name) for category in file.categories}
    for image in file.images:
        try:
            pictures = finder.find(image.file_name, image.page)
            size = _size(image, pictures[0])
        except LookupError as error:
            outcome.skipped.append((image.file_name, str(error)))
            continue
        shapes: dict[Pattern, list[Shape]] = defaultdict(list)
        complete = {
            patterns[key] for key in patterns if image.complete_for is None or key in image.complete_for
        }
        for note in notes[image.id]:
            try:
                if note.category_id not in patterns:
                    raise ValueError(_("Category %s is not in “categories”.") % note.category_id)
                shapes[patterns[note.category_id]] += [_shape(note, size)]
            except ValueError as error:
                outcome.skipped.append((image.file_name, _("an annotation was left out. %s") % error))
                complete -= {patterns.get(note.category_id)}
        for picture in pictures:
            _store(picture, shapes, complete, user, outcome)
    return outcome


def export_labels(audience: Audience = Audience.CURATOR, with_machine: bool = False) -> dict[str, object]:
    """The curators' labels, and perhaps the machine's firm ones, for `json.dump`."""
    regions = visible_regions(audience)
    regions = regions if with_machine else regions.filter(source=Source.CURATOR)
    complete = defaultdict(list)
    for picture_id, pattern_id in Completion.objects.values_list("picture", "pattern"):
        complete[picture_id].append(pattern_id)
    labelled = Q(pk__in=regions.values("picture")) | Q(pk__in=Completion.objects.values("picture"))
    pictures = {picture.pk: picture for picture in Picture.objects.visible_to(audience).filter(labelled)}
    return {
        "images": [
            {"id": pk, "file_name": picture.path, "width": picture.width, "height": picture.height}
            | {"page": picture.page, "complete_for": complete[pk]}
            for pk, picture in pictures.items()
        ],
        "categories": [
            {"id": pattern.pk, "name": pattern.name, "supercategory": str(pattern.subject or "")}
            for pattern in Pattern.objects.select_related("subject")
        ],
        "annotations": [
            _annotation(region, pictures[region.picture_id])
            for region in regions.order_by("pk")
            if region.picture_id in pictures
        ],
    }


def _parsed(content: bytes) -> _File:
    try:
        return _File.model_validate(json.loads(content))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"][:3])) or _("the top level")
        raise NotCoco(_("This is not a COCO file. At %s: %s.") % (place, problem["msg"])) from error
    except (ValueError, RecursionError) as error:
        raise NotCoco(_("This is not JSON: %s.") % error) from error


def _size(image: _Image, picture: Picture) -> tuple[float, float]:
    """The size that the annotations are measured in. People often label a smaller copy."""
    if not image.width or not image.height:
        return picture.width, picture.height
    if not abs(image.width / image.height * picture.height / picture.width - 1) <= TURNED:
        message = _("it was labelled at %g × %g pixels, but the upright picture is %d × %d")
        raise LookupError(message % (image.width, image.height, picture.width, picture.height))
    return image.width, image.height


def _shape(note: _Annotation, size: tuple[float, float]) -> Shape:
    """An object in several pieces keeps its largest as the outline. A run-length mask counts as its box."""
    if note.whole_picture:
        return WHOLE
    pieces = note.segmentation if isinstance(note.segmentation, list) else []
    rings = [np.array(ring) for ring in (pieces if pieces and isinstance(pieces[0], list) else [pieces])]
    rings = [ring.reshape(-1, 2) / size for ring in rings if len(ring) >= 6 and len(ring) % 2 == 0]
    if note.bbox and len(note.bbox) == 4:
        box = Shape.of_box(*np.divide(note.bbox, size * 2).tolist())
    elif rings:
        corners = np.vstack(rings)
        box = Shape.of_box(*corners.min(axis=0), *np.ptp(corners, axis=0))
    else:
        raise ValueError(_("It has neither a box nor a polygon."))
    if rings := [ring for ring in rings if np.ptp(ring.clip(0, 1), axis=0).min() > 1e-4]:
        largest = max(rings, key=lambda ring: np.ptp(ring, axis=0).prod())
        return Shape(box.box, Shape.of_outline(largest[:: len(largest) // 500 + 1].tolist()).outline)
    return box


@transaction.atomic
def _store(
    picture: Picture,
    shapes: dict[Pattern, list[Shape]],
    complete: set[Pattern],
    user: User | None,
    outcome: Outcome,
) -> None:
    picture.regions.filter(source=Source.MODEL, pattern__in={*complete, *shapes}).delete()
    have, new = list(picture.regions.filter(source=Source.CURATOR).defer("features")), []
    for pattern, given in shapes.items():
        old = [region.shape for region in have if region.pattern_id == pattern.pk]
        is_same = overlaps(boxes_of(given), boxes_of([*old, *given])) >= SAME_OVERLAP
        is_same &= np.equal.outer(*([shape.is_whole for shape in some] for some in (given, old + given)))
        repeats = np.tril(is_same, len(old) - 1).any(axis=1)
        fresh = [given[row] for row in np.flatnonzero(~repeats).tolist()]
        new += [
            Region.at(shape, picture_id=picture.pk, pattern_id=pattern.pk, made_by=user) for shape in fresh
        ]
        outcome.present += len(given) - len(fresh)
    Region.objects.bulk_create(new)
    Completion.objects.bulk_create(
        (Completion(picture=picture, pattern=pattern) for pattern in complete), ignore_conflicts=True
    )
    outcome.pictures += 1
    outcome.added += len(new)


def _annotation(region: Region, picture: Picture) -> dict[str, object]:
    size = (picture.width, picture.height)
    xs, ys = (np.array(region.shape.corners) * size).T
    return {
        "id": region.pk,
        "image_id": picture.pk,
        "category_id": region.pattern_id,
        "bbox": np.multiply(region.box, size * 2).round(2).tolist(),
        "segmentation": [np.column_stack([xs, ys]).round(2).ravel().tolist()] if region.outline else [],
        "area": round(abs(float(xs @ np.roll(ys, 1) - ys @ np.roll(xs, 1))) / 2, 2),
        "iscrowd": 0,
        "whole_picture": region.is_whole,
        "source": region.source,
        "score": round(region.confidence, 3),
    }
