"""Texts as the Presentation API wants them."""

import html

from django.conf import settings

LanguageMap = dict[str, list[str]]


def plain(text: str) -> LanguageMap:
    """A label, which is never HTML. A catalogue does not say what language it is in."""
    return {"none": [text]}


def own(text: object) -> LanguageMap:
    """One of the portal's own words. The schema allows no digits in a language, so the region is left out."""
    return {settings.LANGUAGE_CODE.partition("-")[0]: [str(text)]}


def values(*texts: str) -> LanguageMap:
    """For the places where viewers take HTML. What could be read as markup is escaped, and sent as HTML."""
    return {"none": [_inert(text) for text in texts if text]}


def _inert(text: str) -> str:
    if "<" not in text and html.unescape(text) == text:
        return text
    return "<span>{}</span>".format(html.escape(text, quote=False).replace("\n", "<br/>"))
