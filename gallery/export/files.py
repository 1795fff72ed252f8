"""Names the files that items show, and copies them out under those names."""

import filecmp
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gallery.models import Item, Original, Picture


@dataclass
class Shown:
    files: dict[str, str] = field(default_factory=dict)
    """The checksum of each, by its name in the export."""
    pages: list[tuple[str, int]] = field(default_factory=list)
    held_pages: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """By checksum, with those that a curator has removed."""

    @property
    def chosen_pages(self) -> list[tuple[str, int]]:
        """Empty if the item shows every page of its files, in their order."""
        whole = [
            (name, page) for name, sha256 in self.files.items() for page in sorted(self.held_pages[sha256])
        ]
        return [] if (pages := list(dict.fromkeys(self.pages))) == whole else pages


def shown_by(items: list[Item]) -> dict[int, Shown]:
    """A file keeps its path, unless an earlier one has that too. Then it gets a folder to itself."""
    pictures = Picture.objects.filter(item__in=items)
    namesakes = Picture.objects.current().filter(path__in=pictures.values("path")).order_by("-pk")
    earliest = dict(namesakes.values_list("path", "original_id").iterator())
    shown: dict[int, Shown] = defaultdict(Shown)
    for item_id, path, sha256, page, retired_at in pictures.values_list(
        "item_id", "path", "original_id", "page", "retired_at"
    ):
        shown[item_id].held_pages[sha256].add(page)
        if retired_at is None:
            *folders, base = [part for part in path.split("/") if part not in ("", ".", "..")] or [sha256]
            name = "/".join([*folders, *([] if earliest.get(path) == sha256 else [sha256[:8]]), base])
            shown[item_id].files[name] = sha256
            shown[item_id].pages.append((name, page))
    return shown


def copy_originals(items: list[Item], folder: Path) -> Iterator[tuple[str, str]]:
    """Yields each file that could not be copied, with the reason. No file in the folder is replaced."""
    files = {name: sha256 for shown in shown_by(items).values() for name, sha256 in shown.files.items()}
    originals = Original.objects.in_bulk(set(files.values()))
    for name, sha256 in files.items():
        target = folder / name
        if sha256 not in originals or not (master := originals[sha256].fetch()).exists():
            yield name, "its original is missing"
        elif not target.exists():
            _copy_whole(master, target)
        elif not filecmp.cmp(master, target, shallow=False):
            yield name, "the folder has another file of this name"


def _copy_whole(master: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(master, partial := target.with_name(".partial"))
    partial.replace(target)
