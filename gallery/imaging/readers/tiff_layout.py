"""Which of a TIFF's directories are pages, and which are smaller copies, labels or masks."""

from collections.abc import Iterator
from dataclasses import dataclass
from gettext import gettext

from PIL import ExifTags
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, PLANARCONFIG, TiffFile, TiffPage

from ..blocks import EXIF_TAGS, Metadata
from ..errors import DAMAGED, UnreadablePicture
from ..limits import MAX_CHANNELS, check_page_count
from .base import Page, Source, open_stream

Tag = ExifTags.Base

VIPS_COMPRESSIONS = {
    COMPRESSION.NONE,
    COMPRESSION.CCITTRLE,
    COMPRESSION.CCITTFAX3,
    COMPRESSION.CCITTFAX4,
    COMPRESSION.LZW,
    COMPRESSION.JPEG,
    COMPRESSION.ADOBE_DEFLATE,
    COMPRESSION.DEFLATE,
    COMPRESSION.PACKBITS,
    COMPRESSION.WEBP,
}
PILLOW_COMPRESSIONS = {COMPRESSION.OJPEG, COMPRESSION.LZMA, COMPRESSION.ZSTD}
MAX_DIRECTORIES_PER_PAGE = 16
NO_SUBINDEX = -1


@dataclass(frozen=True)
class Directory:
    """Where one image of the file is, and how it has to be decoded."""

    index: int
    subindex: int
    longest: int
    tiled: bool
    raw_ycbcr: bool  # libvips converts YCbCr only when it is subsampled or JPEG-compressed
    needs_pillow: bool
    pixels_held_at_once: int
    spare_channels: int  # such as a scanner's infrared or a saved selection, which are not transparency


@dataclass(frozen=True)
class Pyramid:
    page: Page
    profile: bytes
    levels: list[Directory]  # the full size first

    def smallest_level(self, longest: int) -> Directory:
        large_enough = (level for level in self.levels if level.longest >= longest)
        return min(large_enough, key=lambda level: level.longest, default=self.levels[0])


def read_pyramids(source: Source, start: int = 0) -> Iterator[Pyramid]:
    """Give each page from the directory `start` onwards, with its reduced levels."""
    with open_stream(source) as stream, TiffFile(stream, name="") as tiff:
        group: list[TiffPage] = []
        for directory in _directories(tiff, start):
            if not group or _is_thumbnail_of(group[0], directory):
                group = [directory]
            elif _starts_page(directory, group[0]):
                yield _pyramid(group)
                group = [directory]
            else:
                group.append(directory)
        if group:
            yield _pyramid(group)


def read_metadata(source: Source) -> Metadata:
    with open_stream(source) as stream, TiffFile(stream, name="") as tiff:
        first = tiff.pages.first
        iptc = _tag_bytes(first, Tag.IPTCNAA) or _tag_bytes(first, Tag.ImageResources)
        exif = {tag: _tag_bytes(first, tag) for tag in EXIF_TAGS}
        exif[Tag.DateTimeOriginal] = (
            first.tags.valueof(Tag.ExifOffset, {}).get("DateTimeOriginal", "").encode()
        )
        return Metadata(_tag_bytes(first, Tag.XMLPacket), iptc, exif)


def _directories(tiff: TiffFile, start: int) -> Iterator[TiffPage]:
    total = len(tiff.pages)
    # tifffile stops quietly at a link that points past the end, which would lose the remaining pages.
    tiff.filehandle.seek(tiff.pages.next_page_offset or 0)
    if not total or any(tiff.filehandle.read(tiff.tiff.offsetsize)):
        raise UnreadablePicture(DAMAGED)
    check_page_count(total // MAX_DIRECTORIES_PER_PAGE)
    for index in range(start, total):
        yield tiff.pages[index].aspage()


def _is_thumbnail_of(earlier: TiffPage, later: TiffPage) -> bool:
    return earlier.is_reduced and not later.is_reduced and later.imagewidth > earlier.imagewidth


def _starts_page(directory: TiffPage, current: TiffPage) -> bool:
    if directory.is_reduced or directory.is_mask or current.is_svs:
        return False
    return directory.is_multipage or not (current.is_tiled and _is_level_of(directory, current))


def _is_level_of(level: TiffPage, full: TiffPage) -> bool:
    """Levels are tiled and keep the page's shape. A thumbnail is not one: it may show an earlier state."""
    factor = max(full.imagewidth, full.imagelength) / max(level.imagewidth, level.imagelength)
    same_shape = (
        abs(full.imagewidth / factor - level.imagewidth) <= 2
        and abs(full.imagelength / factor - level.imagelength) <= 2
    )
    return level.is_tiled and not level.is_mask and factor > 1.9 and same_shape


def _pyramid(group: list[TiffPage]) -> Pyramid:
    full, *others = group
    children = [child.aspage() for child in full.pages or ()]
    if full.is_dng or any(child.imagewidth > full.imagewidth for child in children):
        raise UnreadablePicture(gettext("it is a camera's raw file, so save it as a TIFF or JPEG"))
    levels = [level for level in others if _is_level_of(level, full)]
    levels += [level for level in children if _is_level_of(level, full) and not _needs_pillow(level)]
    orientation = int(full.tags.valueof(Tag.Orientation, 1))
    return Pyramid(
        Page(full.treeindex[0], full.imagewidth, full.imagelength, orientation),
        _tag_bytes(full, Tag.InterColorProfile),
        [_describe(level) for level in (full, *levels)],
    )


def _describe(directory: TiffPage) -> Directory:
    _check_readable(directory)
    index, subindex, *_ = (*directory.treeindex, NO_SUBINDEX)
    extras = directory.extrasamples
    return Directory(
        index=index,
        subindex=subindex,
        longest=max(directory.imagewidth, directory.imagelength),
        tiled=directory.is_tiled,
        raw_ycbcr=directory.photometric == PHOTOMETRIC.YCBCR
        and directory.compression != COMPRESSION.JPEG
        and directory.subsampling == (1, 1),
        needs_pillow=_needs_pillow(directory),
        pixels_held_at_once=_pixels_held_at_once(directory),
        spare_channels=len(extras) if extras[:1] == (EXTRASAMPLE.UNSPECIFIED,) else 0,
    )


def _check_readable(directory: TiffPage) -> None:
    if directory.compression not in VIPS_COMPRESSIONS | PILLOW_COMPRESSIONS:
        raise UnreadablePicture(
            gettext("it is a TIFF with a kind of compression that Likeness does not read")
        )
    if directory.samplesperpixel > MAX_CHANNELS:
        raise UnreadablePicture(
            gettext("it has {count} channels; the limit is {limit}").format(
                count=directory.samplesperpixel, limit=MAX_CHANNELS
            )
        )
    ends = map(sum, zip(directory.dataoffsets, directory.databytecounts, strict=False))
    if max(ends) > directory.parent.filehandle.size:
        raise UnreadablePicture(DAMAGED)


def _needs_pillow(directory: TiffPage) -> bool:
    return (
        directory.compression in PILLOW_COMPRESSIONS
        or (directory.is_tiled and _has_planes(directory))
        or (directory.photometric == PHOTOMETRIC.CIELAB and directory.bitspersample == 8)
        or directory.bitspersample == 12
    )


def _has_planes(directory: TiffPage) -> bool:
    return directory.planarconfig == PLANARCONFIG.SEPARATE and directory.samplesperpixel > 1


def _pixels_held_at_once(directory: TiffPage) -> int:
    if _needs_pillow(directory):
        return max(directory.imagewidth * directory.imagelength, directory.tilewidth * directory.tilelength)
    if directory.is_tiled:
        return max(directory.imagewidth, directory.tilewidth) * directory.tilelength
    by_whole_strips = _has_planes(directory) or directory.photometric == PHOTOMETRIC.YCBCR
    return directory.imagewidth * (directory.rowsperstrip if by_whole_strips else 1)


def _tag_bytes(directory: TiffPage, code: int) -> bytes:
    """The tag's bytes as stored, since writers disagree about the type of these tags."""
    tag = directory.tags.get(code)
    if tag is None:
        return b""
    directory.parent.filehandle.seek(tag.valueoffset)
    return directory.parent.filehandle.read(tag.valuebytecount)
