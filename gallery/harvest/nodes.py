"""Reads IIIF's JSON in version 2 or 3 alike. A value of the wrong shape counts as missing."""

import codecs
from dataclasses import dataclass

from django.conf import settings
from pydantic import JsonValue
from pydantic_core import from_json

from gallery.catalogue.text import plain_text
from gallery.harvest.connections import FetchError

MAX_DOCUMENT_BYTES = 50_000_000
JSON_TYPES = "application/ld+json, application/json;q=0.9, */*;q=0.1"
NO_LANGUAGE = "none"


@dataclass(frozen=True)
class Node:
    """A JSON object. A bare string in the place of one is its id."""

    properties: dict[str, JsonValue]

    @classmethod
    def parse(cls, body: bytes) -> "Node":
        try:
            properties = from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            if body.lstrip().startswith(b"<"):
                raise FetchError("it is a web page, and not IIIF's JSON; look for its IIIF link") from error
            raise FetchError(f"it is not valid JSON ({error})") from error
        return cls(properties if isinstance(properties, dict) else {})

    @property
    def id(self) -> str:
        return next(iter(self.strings("id", "@id")), "").strip()

    @property
    def kind(self) -> str:
        """The type in lower case, without a prefix such as "sc:"."""
        return next(iter(self.strings("type", "@type")), "").rpartition(":")[2].lower()

    def values(self, *names: str) -> list[JsonValue]:
        found = (self.properties[name] for name in names if name in self.properties)
        return [value for each in found for value in _listed(each)]

    def strings(self, *names: str) -> list[str]:
        return [value for value in self.values(*names) if isinstance(value, str)]

    def nodes(self, *names: str) -> list["Node"]:
        values = (value for value in self.values(*names) if isinstance(value, str | dict))
        return [Node({"id": value}) if isinstance(value, str) else Node(value) for value in values]

    def size(self, name: str) -> int:
        """A positive whole number, or else 0."""
        digits = str(self.properties.get(name)).removesuffix(".0")
        return int(digits) if digits.isdecimal() and len(digits) < 19 else 0

    def texts(self, *names: str) -> list[str]:
        """The values in the language that suits the portal best, without HTML."""
        by_language: dict[str, list[str]] = {}
        for value in self.values(*names):
            for language, words in _in_languages(value):
                if isinstance(words, str | int | float) and (text := plain_text(str(words))):
                    by_language.setdefault(language.lower(), []).append(text)
        return by_language[min(by_language, key=_remoteness)] if by_language else []


def _listed(value: JsonValue) -> list[JsonValue]:
    return value if isinstance(value, list) else [value]


def _in_languages(value: JsonValue) -> list[tuple[str, JsonValue]]:
    if not isinstance(value, dict):
        return [(NO_LANGUAGE, value)]
    if "@value" in value or "value" in value:
        language = value.get("@language") or value.get("language") or NO_LANGUAGE
        return [(str(language), value.get("@value", value.get("value")))]
    return [(language.lstrip("@"), words) for language, each in value.items() for words in _listed(each)]


def _remoteness(language: str) -> tuple[bool, ...]:
    own, family = settings.LANGUAGE_CODE.lower(), language.partition("-")[0]
    return language != own, family != own.partition("-")[0], language != NO_LANGUAGE, family != "en"
