"""What a comparison found, in a form that can be stored."""

from pydantic import BaseModel

DEPTH = 10
"""Precision, recall and F are taken after this many results."""


class Score(BaseModel):
    """One method with one measure. Each figure is the mean over the queries."""

    name: str
    measure: str
    family: str

    average_precision: float
    precision: float
    recall: float
    f_measure: float
    bullseye: float
    average_rank: float
    curve: list[float]
    """The precision at evenly spaced levels of recall, from 0 to 1."""
    by_class: dict[str, float]
    """The average precision."""

    milliseconds: float
    size: int
    query_milliseconds: dict[str, float]
    """For each kind of index that can serve the measure."""

    @property
    def full_name(self) -> str:
        return f"{self.name}:{self.measure}" if self.measure else self.name


class Outcome(BaseModel):
    available: int
    """How many pictures there were to choose from."""
    pictures: int
    classes: int
    queries: int
    scores: list[Score]
    """The best first."""
    remarks: list[str]
