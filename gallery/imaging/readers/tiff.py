"""TIFF: pages and their pyramids, decoded by libvips or, for a few rare kinds, by Pillow."""

from gettext import gettext as _

import pyvips
from PIL import ExifTags
from PIL.TiffImagePlugin import TiffImageFile

from ..blocks import Metadata
from ..limits import check_decoded_whole, check_page_count
from .base import NoSuchPage, Page, Reader, Source, open_stream, with_profile
from .pillow import from_pillow
from .tiff_layout import Directory, Pyramid, read_metadata, read_pyramids
from .vips import vips_load

YCBCR_TO_RGB = [[1, 0, 1.402], [1, -0.344136, -0.714136], [1, 1.772, 0]]


class TiffReader(Reader):
    """A page's number is the index of its directory, so one page is found without reading the others."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.pyramids: dict[int, Pyramid] = {}

    def pages(self) -> list[Page]:
        for pyramid in read_pyramids(self.source):
            self.pyramids[pyramid.page.number] = pyramid
            check_page_count(len(self.pyramids))
        return [pyramid.page for pyramid in self.pyramids.values()]

    def page(self, number: int) -> Page:
        for pyramid in read_pyramids(self.source, start=number):
            self.pyramids[pyramid.page.number] = pyramid
            return pyramid.page
        raise NoSuchPage

    def metadata(self) -> Metadata:
        return read_metadata(self.source)

    def check_memory(self, page: Page) -> None:
        for level in self.pyramids[page.number].levels:
            check_decoded_whole(level.pixels_held_at_once, _("this kind of TIFF"))

    def load(self, page: Page, longest: int) -> pyvips.Image:
        pyramid = self.pyramids[page.number]
        level = pyramid.smallest_level(longest)
        image = self._load_with_pillow(level) if level.needs_pillow else self._load_with_vips(level)
        return with_profile(image, pyramid.profile)

    def _load_with_vips(self, level: Directory) -> pyvips.Image:
        image = vips_load(
            "tiffload",
            self.source,
            page=level.index,
            subifd=level.subindex,
            unlimited=True,  # libvips' own limit refuses ordinary scans that are saved as a single strip
            fail_on="warning" if level.tiled else "error",  # it only warns of a damaged tile
        )
        if level.raw_ycbcr:
            image = (image - [0, 128, 128]).recomb(YCBCR_TO_RGB).rint().cast("uchar")
        return image[: image.bands - level.spare_channels] if level.spare_channels else image

    def _load_with_pillow(self, level: Directory) -> pyvips.Image:
        with open_stream(self.source) as stream:
            image = UnturnedImage(stream)
            image.seek(level.index)
            return from_pillow(image, b"")


class UnturnedImage(TiffImageFile):
    """Pillow would turn a TIFF as it loads it, which is left to the step that turns every format."""

    def _setup(self) -> None:
        self.tag_v2.pop(ExifTags.Base.Orientation, None)
        super()._setup()

    def load_end(self) -> None:
        pass
