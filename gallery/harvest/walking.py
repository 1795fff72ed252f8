"""Goes through a collection and all that is in it, down to the manifests."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urljoin

from django.conf import settings

from gallery import disk
from gallery.harvest.connections import FetchError
from gallery.harvest.fetching import Fetcher
from gallery.harvest.nodes import JSON_TYPES, MAX_DOCUMENT_BYTES, Node
from gallery.ingest.console import printable
from gallery.ingest.report import Report

MAX_DEPTH = 20
RESUMABLE_SECONDS = 24 * 3600


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Documents:
    """Keeps what was fetched until the import ends, so that an interrupted one need not ask again."""

    def __init__(self, root: str, fetcher: Fetcher) -> None:
        self._folder = settings.HOME / "cache" / "harvest" / digest(root)
        self._fetcher = fetcher

    def get(self, address: str) -> Node:
        kept = self._folder / digest(address)
        with suppress(FileNotFoundError):
            if time.time() - kept.stat().st_mtime < RESUMABLE_SECONDS:
                return Node.parse(kept.read_bytes())
        body = self._fetcher.get(address, MAX_DOCUMENT_BYTES, JSON_TYPES)
        document = Node.parse(body)
        if document.kind not in ("manifest", "collection"):
            raise FetchError("it is not a IIIF manifest or collection")
        disk.write_whole(kept, body)
        return document

    def forget(self) -> None:
        disk.remove(self._folder)


class Found(NamedTuple):
    manifest: Node
    address: str
    collections: tuple[str, ...]


@dataclass(frozen=True)
class _Link:
    address: str
    collections: tuple[str, ...] = ()
    is_page: bool = False
    """Whether it continues the last of the collections."""
    embedded: Node | None = None


def manifests_under(root: str, documents: Documents, report: Report) -> Iterator[Found]:
    """Each once, in the first collection that has it. Raises FetchError only for the root itself."""
    waiting, seen = [_Link(root)], set[str]()
    while waiting:
        link = waiting.pop()
        if link.address in seen and not link.embedded:
            continue
        seen.add(link.address)
        if len(seen) > settings.MAX_CATALOGUE_ROWS:
            raise FetchError(f"it leads to more than the limit of {settings.MAX_CATALOGUE_ROWS:,} documents")
        try:
            if len(link.collections) > MAX_DEPTH:
                raise FetchError(f"it lies deeper than the limit of {MAX_DEPTH} collections")
            document = link.embedded or documents.get(link.address)
        except FetchError as error:
            if link.address == root:
                raise
            report.skip(printable(link.address), printable(error))
            continue
        if document.kind == "manifest":
            yield Found(document, link.address, link.collections)
        else:
            waiting += reversed(_links_in(document, link))


def _links_in(collection: Node, link: _Link) -> list[_Link]:
    names = link.collections if link.is_page else (*link.collections, " ".join(collection.texts("label")))
    # Subcollections go first, since they say more of a manifest that is also listed beside them.
    members = sorted(_members(collection), key=lambda member: member.kind == "manifest")
    links = [
        _Link(
            resolved(link.address, member.id),
            names,
            # Version 3 has no pages, so a large collection is cut into parts at its own address plus a query.
            is_page=member.id.startswith(f"{link.address}?"),
            embedded=member if _is_whole(member) else None,
        )
        for member in members
    ]
    pages = collection.nodes("first", "next")
    return links + [_Link(resolved(link.address, page.id), names, is_page=True) for page in pages]


def _members(collection: Node) -> list[Node]:
    return collection.nodes("items", "members", "collections", "manifests")


def _is_whole(member: Node) -> bool:
    """A collection may be written out inside another, and then need not be at its address."""
    return member.kind == "collection" and bool(_members(member))


def resolved(base: str, address: str) -> str:
    """Addresses should be absolute. One that is beyond repair is left for the fetcher to refuse."""
    with suppress(ValueError):
        return address and urljoin(base, address)
    return address
