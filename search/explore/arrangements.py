"""What the map can be arranged by, and how an address names a part of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from urllib.parse import parse_qs

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from search.vision.atlas.quadtree import HIGHEST_LEVEL

MOST_CORNERS = 100
MOST_AREAS = 6
NUMBER = r"-?[0-9]{1,7}(?:\.[0-9]{1,3})?"
AREA = re.compile(rf"([a-z-]+)~([0-9]{{1,2}})~((?:{NUMBER}_)+{NUMBER})(?:~(.+))?")


class Trait(StrEnum):
    DATE = "date"
    SUBJECT = "subject"
    COLOUR = "colour"
    TEXTURE = "texture"


TITLES = {
    Trait.SUBJECT: gettext_lazy("Subject"),
    Trait.COLOUR: gettext_lazy("Colour"),
    Trait.TEXTURE: gettext_lazy("Texture"),
    Trait.DATE: gettext_lazy("Date"),
}


@dataclass(frozen=True)
class Arrangement:
    traits: tuple[Trait, ...]
    """One, or those of the two axes: across, then up."""

    @classmethod
    def named(cls, name: str) -> "Arrangement":
        for arrangement in ARRANGEMENTS:
            if sorted(name.casefold().split("-")) == sorted(arrangement.traits):
                return arrangement
        raise ValueError(
            _("the map is arranged by {names}, or by two of them, as date-colour").format(
                names=", ".join(TITLES)
            )
        )

    @property
    def name(self) -> str:
        return "-".join(self.traits)

    @property
    def title(self) -> str:
        titles = tuple(str(TITLES[trait]) for trait in self.traits)
        return titles[0] if len(titles) == 1 else _("{0} × {1}").format(*titles)

    @property
    def axes(self) -> tuple[Trait, ...]:
        return self.traits if len(self.traits) == 2 or Trait.DATE in self.traits else ()


ARRANGEMENTS = (*(Arrangement((trait,)) for trait in TITLES), *map(Arrangement, combinations(Trait, 2)))


@dataclass(frozen=True)
class Area:
    """Written `arrangement~level~x_y_x_y_x_y`, and then `~parameters` if drawn on the map of one search."""

    arrangement: Arrangement
    level: int
    corners: tuple[tuple[float, float], ...]
    """In squares of that level."""
    search: str

    @classmethod
    def read(cls, text: str) -> "Area":
        """Raises ValueError."""
        parts = AREA.fullmatch(text)
        numbers = [float(number) for number in parts[3].split("_")] if parts else []
        if not parts or len(numbers) % 2 or len(numbers) < 6 or int(parts[2]) > HIGHEST_LEVEL:
            raise ValueError(_("it is no area of the map. Select one again"))
        if len(numbers) > 2 * MOST_CORNERS:
            raise ValueError(
                _("it has {count:,} corners, and the limit is {limit}").format(
                    count=len(numbers) // 2, limit=MOST_CORNERS
                )
            )
        corners = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        return cls(Arrangement.named(parts[1]), int(parts[2]), corners, parts[4] or "")


def check_areas(texts: Sequence[str]) -> None:
    """Each area takes a search of its own, so those within its search count too. Raises ValueError."""
    pending = list(texts)
    for count, text in enumerate(pending, 1):
        if count > MOST_AREAS:
            raise ValueError(_("the limit is {limit} areas. Remove one").format(limit=MOST_AREAS))
        pending += [inner.strip() for inner in parse_qs(Area.read(text).search).get("area", [])]
