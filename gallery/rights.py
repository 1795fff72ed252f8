"""What may be done with an item. `Item.rights` holds it as text, so it is exported and imported as it is."""

from dataclasses import dataclass

from gallery.catalogue.licences import Statement, named_by, statement_in
from gallery.models import Item


@dataclass(frozen=True, slots=True)
class Rights:
    label: str
    """The name of the standard statement, or empty if the record makes none."""
    uri: str | None
    """As its publisher defines it, with http. A licence that was named without a version has none."""
    wording: str
    """The record's own words, less any line that only names the statement."""

    @property
    def text(self) -> str:
        """For a format that has room for one text."""
        return "\n".join(filter(None, (self.label, self.wording)))

    @property
    def link(self) -> str | None:
        return self.uri and self.uri.replace("http://", "https://")


def rights_of(item: Item) -> Rights:
    if statement := statement_in(item.rights):
        return Rights(statement.label, statement.uri, _own_words(item.rights))
    return Rights("", None, item.rights)


def restated(text: str, statement: Statement | None) -> str:
    """The text with this statement in the place of any other."""
    name = (statement.uri or statement.label) if statement else ""
    return f"{name}\n{_own_words(text)}".strip()


def _own_words(text: str) -> str:
    return "\n".join(line for line in text.splitlines() if not named_by(line)).strip()
