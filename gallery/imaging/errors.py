"""Why a file is refused, in words for a curator."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from gettext import gettext as _

logger = logging.getLogger(__name__)

UNKNOWN_FORMAT = _("it is not a picture in a format that Likeness reads")
DAMAGED = _("the file is cut short or damaged")


class UnreadablePicture(Exception):
    """The message is a plain reason that can follow the file's name."""


class TooManyPixels(UnreadablePicture):
    """The message names the picture's size and the limit."""


@contextmanager
def plain_reasons() -> Iterator[None]:
    """Turn whatever a decoder raises into a reason with no path or jargon in it."""
    try:
        yield
    except UnreadablePicture:
        raise
    except MemoryError as error:
        raise UnreadablePicture(_("there is not enough memory to open it")) from error
    except Exception as error:  # on broken input, the parsers raise nearly every built-in exception
        logger.debug("A picture could not be read", exc_info=True)
        raise UnreadablePicture(DAMAGED) from error
