"""Turn what a cell holds into plain text."""

import html
import re
import unicodedata

_BLOCK_TAGS = "p|div|h[1-6]|ul|ol|dl|blockquote|table|pre|hr|section|article|figure|html|body"
_LINE_TAGS = "br|li|tr|dt|dd|figcaption"
_INLINE_TAGS = (
    "a|abbr|b|big|cite|code|em|font|i|img|mark|o:p|q|s|small|span|strong|sub|sup|tbody|td|th|thead|time|u"
)
# Only real HTML counts as markup, so that "a < b" and "<illegible>" survive.
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?"""
_TAG = re.compile(rf"</?(?:{_BLOCK_TAGS}|{_LINE_TAGS}|{_INLINE_TAGS}){_ATTRIBUTES}>", re.I)
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>", re.I)
_LINE_TAG = re.compile(rf"<(?:{_LINE_TAGS}){_ATTRIBUTES}>\s*", re.I)
_UNSEEN = re.compile(r"<(script|style)\b[^<>]*>.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});", re.I)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]|_x000D_")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "’": "'"})


def one_line(text: str) -> str:
    """The text in NFC, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def tidy(text: str) -> str:
    """Like `one_line`, but line breaks stay, with at most one blank line between paragraphs."""
    if text.isprintable():
        return one_line(text)
    lines = "\n".join(map(one_line, text.splitlines())).strip()
    return re.sub(r"\n{3,}", "\n\n", lines)


def plain_text(text: str) -> str:
    """Tidy text without HTML tags or entities."""
    if "<" in text:
        text = _UNSEEN.sub("", text)
        if _BLOCK_TAG.search(text):
            text = " ".join(text.split())
        text = _TAG.sub("", _BLOCK_TAG.sub("\n\n", _LINE_TAG.sub("\n", text)).replace("</td>", " "))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return tidy(text)


def fold(text: str) -> str:
    """Lower-case text without accents, for looking words up."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
