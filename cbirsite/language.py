"""Translation for the modules that know no Django: they use Python's own gettext, on the same catalogue."""

import gettext
import os
from pathlib import Path

from django.utils.translation import to_locale


def share_translation(language: str, folder: Path) -> None:
    os.environ["LANGUAGE"] = to_locale(language)
    gettext.bindtextdomain("django", folder)
    gettext.textdomain("django")
