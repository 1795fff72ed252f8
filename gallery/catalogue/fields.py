from enum import StrEnum, auto


class Field(StrEnum):
    """What a column of a catalogue can hold."""

    FILE = auto()
    IDENTIFIER = auto()
    PARENT = auto()
    TITLE = auto()
    CREATORS = auto()
    DATE = auto()
    DATE_EARLIEST = auto()
    DATE_LATEST = auto()
    DESCRIPTION = auto()
    SUBJECTS = auto()
    MEDIUM = auto()
    DIMENSIONS = auto()
    OBJECT_TYPE = auto()
    PLACE = auto()
    CREDIT_LINE = auto()
    RIGHTS = auto()
    CATEGORY = auto()
    VISIBILITY = auto()
    EMBARGO = auto()
    NOTICE = auto()
    # Only an export has these.
    ADDRESS = auto()
    SETTING = auto()

    @property
    def label(self) -> str:
        """The field's name for people. As a column header it is recognised as this field."""
        return _LABELS.get(self) or self.replace("_", " ").capitalize()


_LABELS = {
    Field.DATE_EARLIEST: "Earliest year",
    Field.DATE_LATEST: "Latest year",
    Field.EMBARGO: "Embargo until",
    Field.ADDRESS: "Likeness address",
    Field.SETTING: "Kept as exported",
}
EXPORTED_ONLY = (Field.ADDRESS, Field.SETTING)


ORIGIN_FIELD = "IIIF manifest"
"""The other field that holds the address of the manifest from which a record came."""
