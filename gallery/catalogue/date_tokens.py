"""Translate the wording of a date into a small vocabulary, whatever its language.

"2. Hälfte 19. Jh." becomes `2th half 19th century`, and "vers le 3 mai 1850" becomes `circa 1850`.
"""

import re
from collections.abc import Callable

from gallery.catalogue.date_words import MONTHS, SEASONS, UNDATED, WORDS
from gallery.catalogue.text import fold

_MONTH = "|".join(MONTHS)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9])"
_DAYS = rf"(?<!\d){_DAY}(?:st|nd|rd|th|er|\.)?(?:(?: ?[-/] ?| and | to ){_DAY}(?:st|nd|rd|th|\.)?)?(?!\d)"
_ROMAN = r"(?=[xvi])x{0,2}(?:ix|iv|v?i{0,3})(?<=[xvi])"
_DAY_AND_MONTH = rf"{_DAY}[-/. ] ?(?:{_MONTH_NUMBER}|{_ROMAN})|{_MONTH_NUMBER}[-/.]{_DAY}"
TIME_OF_DAY = r"[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[+-]\d\d:?\d\d))?"

# Applied in order, to folded text.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # A month in figures. "1901-02" may be a range instead, which covers the month too.
    (rf"\b(\d{{4}})-{_MONTH_NUMBER}/(\d{{4}})-{_MONTH_NUMBER}\b", r"\1/\2"),
    (r"\b(\d\d(\d\d))[-/](0[1-9]|1[0-2])(?![\d/-]| ?b)", lambda m: m[1] if m[3] <= m[2] else m[0]),
    (r"[‐-―−]", "-"),
    # Eras
    (r"(?<![a-z])(?:b\.? ?c\.?(?: ?e\.?)?|av(?:ant|\.)? ?j\.?-? ?c\.?|(?:v|voor|vor)\.? ?chr(?:istus|\.)?"
     r"|f\.? ?kr\.?|a\.? ?(?:de )?c\.?|v\. ?u\. ?z\.?)(?![a-z])", " bc "),
    (r"(?<![a-z])(?:a\. ?d\.?|c\. ?e\.?|apr?(?:es|\.)? ?j\.?-? ?c\.?|(?:n|na|nach)\.? ?chr(?:istus|\.)?"
     r"|e\.? ?kr\.?|d\.? ?c\.?)(?![a-z])", " ad "),
    # Numbers that are not years of ours: the Islamic calendar, dynasties, and parts of a set (".1-3")
    (r"\ba\.? ?h\.? ?\d+(?:-\d+)?/?|\b\d+(?:-\d+)? ?a\.? ?h\b\.?/?", ""),
    (r"\bdynasty \d\d?(?:-\d\d?)?\b|\b\d\d?(?:st|nd|rd|th) dynasty|(?<!\S)\.\d\d?(?:-\d\d?)? ", ","),
    # Days and months, in figures and then in words
    (TIME_OF_DAY, ""),
    (rf"\b(\d{{4}})([-/.: ])(?:{_MONTH_NUMBER}|00|xx)\2(?:{_DAY}|00|xx)\b", r"\1"),
    (rf"(?<![\d.])(?:{_DAY}\.?-)?(?:{_DAY_AND_MONTH})[-/. ] ?(\d{{4}})\b", r"\1"),
    (r"\b(\d{4})\. \d\d?\. \d\d?\.", r"\1"),
    (rf"(?<![\d./-]){_MONTH_NUMBER}[-/.](\d{{4}})\b", r"\1"),
    (r"\b([12]\d{3})(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])\b", r"\1"),
    (rf"(?:{_DAYS}(?: of | de |[ /-])?(?:{_MONTH})\b\.?|\b(?:{_MONTH})\b\.?(?:[ /-]{_DAYS})?"
     rf"|\b(?:{SEASONS})\b)", "@"),
    (r"@(?:[ ,/-]|to|and|or|of|de|@)*(?=\d{3})", " "),
    (r"[/-]?@(?: ?[/-] ?@)*", " "),
    # Years formatted as quantities: 1850.0, 1,850, 10,000 BC
    (r"^([12])[,. ]?(\d{3})(?:\.0+)?$", r"\1\2"),
    (r"\b(\d\d?)[,. ](\d00)(?= +bc)", r"\1\2"),
    # Open ends
    (r"^(?:from|fran|desde) (?=\d{4}$)", "after "),
    (r"\b(?:or|and|oder|ou|of|o|eller) (?:later|after|spater|apres|plus tard|despues|dopo|senare)\b"
     r"|\bonwards?\b|\bno[t]? (?:before|earlier than)\b", " after "),
    (r"(?<=\d{4}) ?(?:- ?present|/\.\.|\.\.|-)$", " after "),
    (r"\b(?:or|and|oder|ou|of|o|eller) (?:earlier|before|fruher|avant|eerder|antes|prima|tidigare)\b"
     r"|\bno[t]? (?:after|later than)\b|\bprior to\b|\bprima del(?= \d)", " before "),
    (r"^(?:\.\./?|bis |tot )", "before "),
    (r"(?<![\w?.)] )(?<![\w?.~)-])-(\d+)\b", r"\1 bc "),
    (r"\bintorno al\b", "circa"),
    # Unknown digits: 185-, 185?, 18xx
    (r"\b(1\d|20)(?:--|\?\?|xx|uu|\*\*|\.\.)(?!\w)", r" \g<1>00 s "),
    (r"\b(1\d\d|20\d)[-?xu*](?![\w ])", r" \g<1>0-\g<1>9 "),
    # Centuries and decades
    (r"\bv\. ?(?=\d{3})", "circa "),
    (rf"\b(?:s\.? ?(?={_ROMAN}\b)|c(?=[12]\d(?:th)?\b(?! +(?:bc|ad))))", "century "),
    (rf"\b({_ROMAN})(?:e|eme|o)?\b", lambda roman: f"{_from_roman(roman[1])}th"),
    (r"\b(\d\d?)(?:st|nd|rd|th|-?e|eme|ere|re|de|ste|:[ae]|o|a|°)(?![a-z])|\b(\d\d?)\.(?!\d)|\b(1)er\b",
     r"\1\2\3th "),
    (r"(?<=th) +[cs]\b(?!\.? ?\d)", " century"),
    (r"(?<=th) +-(?=cent)|(?<=\d)[-':](?=tal|er|s\b)", " "),
    (r"\btwenty-first\b", "twentyfirst"),
    (r"(?<=[a-z])-(?=cent)|(?<=pre)-|(?<=post)-", " "),
    (r"\.\.", "-"),
    (r"(?<=\d) (?:circa|ca?)\.?$", ", circa"),
]  # fmt: skip
_TOKEN = re.compile(r"\d+th\b|\d+|[^\W\d]+|[-/&~±<>]")
_OTHER_CALENDARS = {"ah", "bp", "hijri"}
# A participle such as "printed" brings in another date of the work, unless it tells of its keeping.
_PARTICIPLE = re.compile(r"(?!acqui|access|donat|purchas|receiv|bequea|digiti|scann|catalog)[a-z]{4,}ed")


def is_undated(text: str) -> bool:
    return UNDATED.fullmatch(re.sub(r"[\W_]", "", fold(text))) is not None


def translate(text: str) -> list[str] | None:
    """The date's tokens, or None if a number stands beside a word that might change its meaning."""
    text = re.sub(r"[\[\]](?=\d\d?\b)|(?<=\d)\](?=\d)", "", fold(text))
    text = " ".join(text.split())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    tokens: list[str] = []
    for clause in re.split(r"[,;:|()\[\]]", text):
        words = _TOKEN.findall(clause)
        meanings = [_meaning(word) for word in words]
        if meanings == ["bc"]:
            return None  # It may be British Columbia.
        if None not in meanings:
            tokens += [*" ".join(filter(None, meanings)).split(), ","]
        elif re.search(r"\d", clause) or _OTHER_CALENDARS.intersection(words):
            return None
    return tokens


def _meaning(word: str) -> str | None:
    if word[0].isdigit():
        return word if word.isascii() else None
    return WORDS.get(word, "," if _PARTICIPLE.fullmatch(word) else None)


def _from_roman(numeral: str) -> int:
    spelt_out = numeral.replace("ix", "viiii").replace("iv", "iiii")
    return 10 * spelt_out.count("x") + 5 * spelt_out.count("v") + spelt_out.count("i")
