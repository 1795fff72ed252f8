"""Finds pictures by the file names that labelling tools write."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from urllib.parse import unquote

from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.models import Picture
from gallery.text import name_key

# Roboflow turns "roof.jpg" into "roof_jpg.rf.<hash>.jpg", and Label Studio into "<hash>-roof.jpg".
RENAMED = re.compile(r"^[0-9a-f]{8}-|_[a-z]{3,4}\.rf\.[0-9a-f]+$")


class PictureFinder:
    def __init__(self) -> None:
        self._by_stem: dict[str, list[Picture]] = defaultdict(list)
        for picture in Picture.objects.visible_to(Audience.CURATOR):
            self._by_stem[_path(picture.path).stem].append(picture)

    def find(self, file_name: str, page: int) -> list[Picture]:
        """The pictures of one file, which several records may share. Raises LookupError.

        Case is ignored. Folders and the extension only decide between namesakes.
        """
        wanted = _path(file_name)
        stems = (wanted.stem, name_key(unquote(wanted.stem)), RENAMED.sub("", wanted.stem))
        namesakes = next((self._by_stem[stem] for stem in stems if stem in self._by_stem), [])
        namesakes = [picture for picture in namesakes if picture.page == page]
        if not namesakes:
            raise LookupError(_("no picture has this name"))
        fits = [_fit(picture.path, file_name) for picture in namesakes]
        best = [picture for picture, fit in zip(namesakes, fits, strict=True) if fit == max(fits)]
        if len({picture.original_id for picture in best}) > 1:
            raise LookupError(_("it could be any of %s") % ", ".join(picture.path for picture in best[:5]))
        return best


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name_key(name).replace("\\", "/"))


def _fit(stored: str, given: str) -> tuple[bool, int, bool]:
    path, wanted = _path(stored), _path(given)
    pairs = zip(reversed(path.parent.parts), reversed(wanted.parent.parts), strict=False)
    folders = [*(mine == theirs for mine, theirs in pairs), False].index(False)
    return stored == given, folders, path.suffix == wanted.suffix
