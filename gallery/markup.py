"""Writes XML that is well formed, whatever characters the records hold."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from xml.etree.ElementTree import Element, tostring

from django.http import HttpResponse

# XML 1.0 has no way to write these, not even as references.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(name: str, content: str | list[Element], attributes: Mapping[str, str] | None = None) -> Element:
    made = Element(name, dict(attributes or {}))
    if isinstance(content, str):
        made.text = content
    else:
        made.extend(content)
    return made


def timestamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def xml_response(root: Element) -> HttpResponse:
    text = FORBIDDEN.sub(" ", tostring(root, encoding="unicode"))
    return HttpResponse(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', "text/xml; charset=utf-8")
