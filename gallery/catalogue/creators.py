"""Tell creators' names apart, and file them."""

import re

from gallery.catalogue.lists import split_on, split_values
from gallery.catalogue.text import fold

_PARTICLE = r"(?:van|von|de|der|den|del|della|di|da|du|des|la|le|ter|ten|af|zu|dos)"
_GENERATION = r"(?:[JS]n?r\.?|I{1,3}|IV|[Tt]he (?:[Ee]lder|[Yy]ounger)|d\. ?[äyÄJ]\.|père|fils|Bt|RA)"
# What follows a comma without being another creator: "Jr.", "Inc.", "1757-1827", "MA", "engraver".
_AFTERTHOUGHT = re.compile(
    rf"(?:{_GENERATION}|Inc\.?|Ltd\.?|[A-Z]{{2,3}}|[^A-Z(]*\d.*|[a-z][a-z .]*)(?: \(.*\))?"
    r"|(?:called|known as) .*"
)
_INITIALS = re.compile(r"(?:\w\.[ -]?)+")
_SCHOOL = re.compile(
    r"(?:(?:North|South|East|West|Central)(?:ern)? |or |(?:American|Austrian|Belgian|Bohemian|British|"
    r"Chinese|Dutch|English|Flemish|French|German|Indian|Italian|Japanese|Netherlandish|Spanish|Swiss) ?)+"
)
_DETAILS = re.compile(
    r"\s*\(((?:[^()]|\([^()]*\))*)\)$|, ((?:ca?\.|b\.|d\.|fl\.|born|active)? ?\d{3,4}\b[^,()]*)$"
)
_ATTRIBUTION = re.compile(
    r"(?:attributed to|after|possibly|probably|(?:workshop|studio|circle|school|follower|manner|"
    r"style|imitator|copy) (?:of|after))\s+",
    re.I,
)
# Firms, institutions and masters without a name are filed as they are written.
_NO_SURNAME = re.compile(
    r"[&+;\d]|\b(?:and|co|company|inc|ltd|gmbh|studios?|bros|brothers|sons|press|works|factory|manufactory|"
    r"museum|library|archives?|university|society|school|department|office|associates|architects|"
    r"master|meister|maitre|maestro|unknown|anonymous|unidentified|okand|artist)\b"
)


def lists_with_commas(cells: list[str]) -> bool:
    """Whether a column's commas stand between creators, more often than after surnames."""
    named = [parts for cell in cells if len(parts := _comma_parts(cell)) > 1]
    return 2 * sum(map(_are_whole_names, named)) > len(named)


def split_creators(cell: str, separators: str) -> list[str]:
    """The creators in a cell. "Blake, Robert" and "Flemish; possibly Antwerp" are each one."""
    creators: list[str] = []
    for text in split_values(cell, separators.replace(",", "").replace(";", "")):
        schools = ";" not in separators or _SCHOOL.fullmatch(text.partition(";")[0])
        for creator in [text] if schools else split_on(text, ";"):
            parts = _comma_parts(creator) if "," in separators else []
            creators += parts if len(parts) > 2 or (parts and _are_whole_names(parts)) else [creator]
    return [re.sub(r"^(?:or|and) ", "", creator) for creator in creators]


def _comma_parts(text: str) -> list[str]:
    parts: list[str] = []
    for part in split_on(text, ","):
        if parts and _AFTERTHOUGHT.fullmatch(part):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _are_whole_names(parts: list[str]) -> bool:
    if re.match(rf"{_PARTICLE} \S+$", parts[0], re.I) or any(map(_INITIALS.fullmatch, parts)):
        return False
    return all(" " in part.partition(",")[0] for part in parts) and not re.search(r" \w\.$", parts[-1])


def split_creator(text: str) -> tuple[str, str]:
    """Part a name from what is said about it: "Renoir (French, 1841–1919)" or "Blake, William, 1757-1827"."""
    name = text.strip()
    details: list[str] = []
    while (match := _DETAILS.search(name)) and match.start():
        details.insert(0, (match[1] or match[2] or "").strip())
        name = name[: match.start()]
    return name.rstrip(" ,"), "; ".join(filter(None, details))


def sort_name(name: str) -> str:
    """The name as an index files it: "Vincent van Gogh" gives "Gogh, Vincent van"."""
    name = split_creator(name)[0]
    if (attribution := _ATTRIBUTION.match(name)) and attribution.end() < len(name):
        return f"{sort_name(name[attribution.end() :])}, {attribution[0].strip().lower()}"
    generation = re.search(rf",? ({_GENERATION})$", name)
    person = name[: generation.start()] if generation else name
    words = person.split()
    if len(words) < 2 or "," in person or _NO_SURNAME.search(fold(person)) or _SCHOOL.fullmatch(person):
        return name
    # A particle with a capital is part of the surname: "Van Dyck", "La Tour".
    start = len(words) - 1
    while start and words[start - 1].istitle() and re.fullmatch(f"{_PARTICLE}|el", words[start - 1], re.I):
        start -= 1
    filed = [" ".join(words[start:]), " ".join(words[:start]), generation[1] if generation else ""]
    return ", ".join(filter(None, filed))
