"""Finds the pictures that show the same work as an example. This module loads OpenCV, so import it late."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from gallery.imaging import UnreadablePicture
from gallery.models import Picture
from gallery.renditions import pixels_of
from search.describing.methods import KEYPOINTS
from search.examples import cropped
from search.indexes.files import descriptions_of
from search.query import Box
from search.samework.index import live_keypoints
from search.vision.arrays import Indices, Mask, Pixels
from search.vision.keypoints.detection import PHOTO, find_keypoints
from search.vision.keypoints.geometry import align
from search.vision.keypoints.inverted import Reach, shortlist
from search.vision.keypoints.points import Keypoints
from search.vision.keypoints.verification import Overlap, verified_overlap


@dataclass(frozen=True)
class Thoroughness:
    reach: Reach
    least_support: float
    """A shortlisted picture with less is not worth checking."""
    most_failures: int
    most_matches: int


FOR_PHOTOS = Thoroughness(Reach(1500, 8, 10_000_000, 50), 0.7, 5, 12)
# Every "more like this" pays for this one, and scans are far easier to match than photos.
FOR_SCANS = Thoroughness(Reach(400, 2, 1_000_000, 12), 2.0, 2, 8)


@dataclass(frozen=True)
class Example:
    keypoints: Keypoints
    pixels: Callable[[], Pixels]
    """Most searches end without needing them."""
    thoroughness: Thoroughness

    @classmethod
    def of_photo(cls, photo: Pixels, box: Box | None) -> Self:
        pixels = cropped(photo, box)
        return cls(find_keypoints(pixels, PHOTO), lambda: pixels, FOR_PHOTOS)

    @classmethod
    def of_picture(cls, picture: Picture, box: Box | None = None) -> Self | None:
        """None until the picture has been described."""
        if (keypoints := _stored_keypoints(picture.pk)) is None:
            return None
        if box:
            x, y, width, height = np.multiply(box, [picture.width, picture.height] * 2).tolist()
            longest = max(picture.width, picture.height)
            keypoints = keypoints.within(complex(x, y) / longest, complex(width, height) / longest)
        return cls(keypoints, cache(lambda: cropped(pixels_of(picture, KEYPOINTS.longest), box)), FOR_SCANS)


@dataclass(frozen=True)
class Match:
    picture: Picture
    overlap: Overlap
    """Its source is the example, and its target the picture."""
    strength: float
    """The number of keypoints that fit, less the share of the overlap that looks different."""


def find_matches(example: Example, admits: Callable[[Indices], Mask]) -> list[Match]:
    """Those of the pictures whose ids are admitted that are verified, the strongest first."""
    limits, segments = example.thoroughness, live_keypoints().current().segments
    matches, failures = list[Match](), 0
    for picture_id, support in shortlist(example.keypoints, segments, admits, limits.reach).items():
        if support < limits.least_support:
            break
        if match := _verified(example, picture_id):
            matches.append(match)
        else:
            failures += 1
        if failures == limits.most_failures or len(matches) == limits.most_matches:
            break
    return sorted(matches, key=lambda match: -match.strength)


def _verified(example: Example, picture_id: int) -> Match | None:
    keypoints = _stored_keypoints(picture_id)
    if keypoints is None or (alignment := align(example.keypoints, keypoints)) is None:
        return None
    try:
        picture = Picture.objects.select_related("original").get(pk=picture_id)
        pixels = example.pixels(), pixels_of(picture, KEYPOINTS.longest)
    except (Picture.DoesNotExist, UnreadablePicture, FileNotFoundError):
        return None
    overlap = verified_overlap(*pixels, alignment)
    return Match(picture, overlap, len(alignment.inliers) * overlap.agreement) if overlap else None


def _stored_keypoints(picture_id: int) -> Keypoints | None:
    data = descriptions_of(KEYPOINTS).filter(picture=picture_id).values_list("data", flat=True).first()
    return None if data is None else Keypoints.unpacked(bytes(data))
