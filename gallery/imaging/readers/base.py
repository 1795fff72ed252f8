"""What every reader provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from gettext import gettext as _
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import pyvips

from ..blocks import Metadata
from ..errors import UnreadablePicture

Source = Path | bytes

PROFILE = "icc-profile-data"


@dataclass(frozen=True)
class Page:
    """One picture in a file. `width` and `height` are upright; numbers rise, but may leave gaps."""

    number: int
    stored_width: int
    stored_height: int
    orientation: int = 1

    @property
    def width(self) -> int:
        return self.stored_height if self._on_its_side else self.stored_width

    @property
    def height(self) -> int:
        return self.stored_width if self._on_its_side else self.stored_height

    @property
    def _on_its_side(self) -> bool:
        return self.orientation in (5, 6, 7, 8)

    def halvings(self, longest: int) -> int:
        """How often the page can be halved and still be `longest` long and a pixel thick."""
        short, long = sorted((self.width, self.height))
        return max(0, min(long // longest, short).bit_length() - 1)


class Reader(ABC):
    """Reads one file. Only `load` touches pixels."""

    @abstractmethod
    def pages(self) -> list[Page]: ...

    @abstractmethod
    def metadata(self) -> Metadata: ...

    @abstractmethod
    def check_memory(self, page: Page) -> None:
        """Refuse a page that is too large for the way in which it is stored."""

    @abstractmethod
    def load(self, page: Page, longest: int) -> pyvips.Image:
        """Give the page unturned and with its profile, reduced towards `longest` where that saves work."""

    def page(self, number: int) -> Page:
        for page in self.pages():
            if page.number == number:
                return page
        raise NoSuchPage


class NoSuchPage(UnreadablePicture):
    def __init__(self) -> None:
        super().__init__(_("it has no such page"))


def open_stream(source: Source) -> BinaryIO:
    return BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def blob(image: pyvips.Image, name: str) -> bytes:
    value = image.get(name) if image.get_typeof(name) else None
    return value if isinstance(value, bytes) else b""


def with_profile(image: pyvips.Image, profile: bytes) -> pyvips.Image:
    image = image.copy()
    if profile:
        image.set_type(pyvips.GValue.blob_type, PROFILE, profile)
    else:
        image.remove(PROFILE)
    return image
