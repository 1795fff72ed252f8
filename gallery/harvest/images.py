"""Finds the picture on a canvas, and fetches it at a size that serves."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings

from gallery.harvest.connections import FetchError
from gallery.harvest.fetching import Fetcher, Unavailable
from gallery.harvest.nodes import JSON_TYPES, Node
from gallery.models.pictures import RENDITION_SIZES

WANTED_SIDE = max(RENDITION_SIZES)
MAX_INFO_BYTES = 1_000_000
IMAGE_API = re.compile(r"imageservice|iiif\.io/api/image/|/iiif/image-api/|^level\d", re.M)
VERSION = re.compile(r"(?:api/image/|imageservice)(\d)|/iiif/image-api/")


@dataclass(frozen=True, slots=True)
class Image:
    """Has at least one of the two addresses."""

    file: str
    service: str


def image_on(canvas: Node) -> Image | None:
    """The first picture painted on the whole canvas, or else on a part. Of a choice, the default."""
    annotations = canvas.nodes("images") + [
        each for page in canvas.nodes("items") for each in page.nodes("items")
    ]
    annotations.sort(key=lambda annotation: any("xywh=" in on.id for on in annotation.nodes("target", "on")))
    bodies = (body for annotation in annotations for body in annotation.nodes("body", "resource"))
    return next((image for body in bodies for image in _images_in(body)), None)


def _images_in(body: Node) -> Iterator[Image]:
    if body.kind in ("choice", "specificresource"):
        for inner in body.nodes("default", "items", "item", "source", "full"):
            yield from _images_in(inner)
    elif body.kind in ("image", "stillimage", "") and body.id != "rdf:nil":
        services = (service.id for service in body.nodes("service") if IMAGE_API.search(_claims(service)))
        service = next(services, "").removesuffix("/info.json").rstrip("/")
        if body.id or service:
            yield Image(body.id, service)


def download(image: Image, fetcher: Fetcher) -> bytes:
    """From the service if that works, and otherwise the file that the manifest names."""

    def fetch(address: str) -> bytes:
        return fetcher.get(address, settings.MAX_DOWNLOAD_BYTES, "image/*, */*;q=0.1")

    if image.service:
        try:
            info = Node.parse(fetcher.get(f"{image.service}/info.json", MAX_INFO_BYTES, JSON_TYPES))
            return fetch(f"{image.service}/{request_for(info)}")
        except FetchError as error:
            # The file is often a small copy, which is not worth keeping because of a passing fault.
            if isinstance(error, Unavailable) or not image.file:
                raise
    return fetch(image.file)


def request_for(info: Node) -> str:
    """The Image API's parameters for the whole picture, in a form that this service must support."""
    named = VERSION.search(_claims(info))
    version = int(named[1] or 1) if named else 2
    size = "max" if version >= 3 else "full"
    width, height = info.size("width"), info.size("height")
    if width and height and (scale := _scale(info, width, height)) < 1:
        if "level0" not in _claims(info):
            size = f"{max(1, math.floor(width * scale + 1e-9))},"
        elif listed := _listed_size(info, least=scale * max(width, height) / 2):
            size = f"{listed[0]},{listed[1] if version >= 3 else ''}"
    return f"full/{size}/0/{'native' if version == 1 else 'default'}.jpg"


def _claims(service: Node) -> str:
    return "\n".join(service.strings("@context", "type", "@type", "profile")).lower()


def _scale(info: Node, width: int, height: int) -> float:
    scales = [WANTED_SIDE / max(width, height)]
    # Version 2 states its limits inside the profile.
    for limits in [info, *info.nodes("profile")]:
        scales += [
            limits.size("maxWidth") / width,
            (limits.size("maxHeight") or limits.size("maxWidth")) / height,
            math.sqrt(limits.size("maxArea") / (width * height)),
        ]
    return min(filter(None, scales))


def _listed_size(info: Node, least: float) -> tuple[int, int] | None:
    """The smallest that has the wanted side, or else the largest. Mere thumbnails will not do."""
    sizes = sorted((size.size("width"), size.size("height")) for size in info.nodes("sizes"))
    usable = [size for size in sizes if max(size) >= least]
    return next((size for size in usable if max(size) >= WANTED_SIDE), usable[-1] if usable else None)
