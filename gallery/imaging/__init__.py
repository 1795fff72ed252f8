"""The one place that opens image files: for import, upload and visitors' queries alike."""

from .errors import TooManyPixels, UnreadablePicture
from .formats import PICTURE_SUFFIXES
from .pictures import PictureFile, decode, inspect
from .pixels import encode_jpeg, shrink
from .readers.base import Page

__all__ = [
    "PICTURE_SUFFIXES",
    "Page",
    "PictureFile",
    "TooManyPixels",
    "UnreadablePicture",
    "decode",
    "encode_jpeg",
    "inspect",
    "shrink",
]
