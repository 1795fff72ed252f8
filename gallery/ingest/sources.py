"""Lists the files of a folder tree or a ZIP archive, without changing or unpacking anything."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from gallery.disk import stamp_of
from gallery.ingest.report import Report
from gallery.text import filing_key

CLUTTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "zbthumbnail.info", "pspbrwse.jbf"}
CLUTTER_FOLDERS = {"__macosx", "@eadir", "$recycle.bin", "system volume information", "lost+found"}
# Files that travel with pictures, and that nobody expects to become one.
COMPANION_SUFFIXES = (
    *(".csv", ".tsv", ".xlsx", ".xls", ".ods", ".txt", ".md", ".json", ".xml", ".xmp", ".ttl", ".rdf"),
    *(".md5", ".sha1", ".sha256", ".log", ".ini", ".lnk", ".aae"),
)
ZIP_UTF8_FLAG = 0x800
MAX_ARCHIVE_FILES = 1_000_000
MAX_EXPANSION = 200
EXPANSION_ALLOWANCE = 500_000_000


class UnusableSource(Exception):
    """The message says why."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str
    """Within the source, with forward slashes."""
    stamp: str
    """Differs once the content has changed. Empty if only reading can tell."""
    open: Callable[[], IO[bytes]]
    known_as: str = ""
    """What a report calls it, if the path would tell people nothing."""


def list_files(source: Path, archives: ExitStack, report: Report) -> list[SourceFile]:
    """The files of a folder, archive or picture, in natural order. Readable until `archives` closes."""
    if not source.exists():
        raise UnusableSource(_("{source} does not exist.").format(source=source))
    if source.is_dir():
        files = list(_walk(source, "", {source.resolve(), settings.HOME}, archives, report))
    elif is_archive(source.name):
        files = _members(source, "", archives)
    else:
        files = [_disk_file(str(source), source.name)]
    key_of = cache(filing_key)
    return sorted(files, key=lambda file: [key_of(part) for part in file.path.split("/")])


def is_web_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_passed_over(name: str, *, is_folder: bool = False) -> bool:
    name = name.lower()
    is_companion = not is_folder and name.endswith(COMPANION_SUFFIXES)
    return name.startswith((".", "~$")) or name in CLUTTER or name in CLUTTER_FOLDERS or is_companion


def _walk(
    folder: Path, prefix: str, above: set[Path], archives: ExitStack, report: Report
) -> Iterator[SourceFile]:
    for entry in list(os.scandir(folder)):
        path = prefix + os.fsencode(entry.name).decode(errors="backslashreplace")
        try:
            if is_passed_over(entry.name, is_folder=entry.is_dir()):
                continue
            if entry.is_dir():
                if (real := Path(entry).resolve()) not in above:
                    yield from _walk(Path(entry), f"{path}/", above | {real}, archives, report)
            elif not entry.is_file():
                report.skip(path, _("it is a broken link, or not an ordinary file"))
            elif is_archive(path):
                yield from _members(Path(entry), f"{path}/", archives)
            else:
                yield _disk_file(entry.path, path)
        except UnusableSource as error:
            report.skip(path, str(error))
        except OSError as error:
            report.skip(path, _("it cannot be read ({reason})").format(reason=error.strerror))


def _disk_file(location: str, path: str) -> SourceFile:
    facts = os.stat(location)  # noqa: PTH116 (a Path for each file doubles the time of a second import)
    return SourceFile(path, stamp_of(facts), lambda: Path(location).open("rb"))


def _members(location: Path, prefix: str, archives: ExitStack) -> list[SourceFile]:
    try:
        archive = archives.enter_context(zipfile.ZipFile(location))
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise UnusableSource(_("The archive is damaged, or is not a ZIP file.")) from error
    _check_expansion(archive.infolist(), location.stat().st_size)
    files: dict[str, SourceFile] = {}
    for member in archive.infolist():
        parts = [part for part in _name_of(member).split("/") if part not in ("", ".", "..")]
        in_clutter = any(is_passed_over(folder, is_folder=True) for folder in parts[:-1])
        if parts and not (member.is_dir() or in_clutter or is_passed_over(parts[-1])):
            path = prefix + "/".join(parts)
            files[path] = SourceFile(
                path, f"{member.file_size:x}-{member.CRC:x}", partial(archive.open, member)
            )
    return list(files.values())


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & ZIP_UTF8_FLAG:
        # macOS writes UTF-8 without saying so, and `zipfile` then reads it as a DOS code page.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _check_expansion(members: list[zipfile.ZipInfo], packed: int) -> None:
    """The declared sizes can be trusted, because `zipfile` reads no further than they say."""
    if len(members) > MAX_ARCHIVE_FILES:
        raise UnusableSource(
            _("The archive holds {count:,} files; the limit is {limit:,}.").format(
                count=len(members), limit=MAX_ARCHIVE_FILES
            )
        )
    unpacked = sum(member.file_size for member in members)
    limit = min(settings.MAX_ARCHIVE_BYTES, max(EXPANSION_ALLOWANCE, MAX_EXPANSION * packed))
    if unpacked > limit:
        raise UnusableSource(
            _(
                "The archive unpacks to {unpacked:,} MB; the limit for one of its size is {limit:,} MB. "
                "Unpack it yourself and import the folder."
            ).format(unpacked=unpacked // 10**6, limit=limit // 10**6)
        )
