"""Works in the one form that every view draws."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from gallery.cards import cards_for
from search.explore.exhibits import Exhibit
from search.explore.vocabulary import vocabulary_of
from search.vision.arrays import Indices

Tile = tuple[int, int, int]
"""Level, x and y."""


class Work(TypedDict):
    id: int
    """Of the picture shown."""
    name: str
    """What `like` and `centre` take."""
    url: str
    title: str
    byline: str
    ratio: float
    thumbnail: str | None
    """None for a veiled work."""
    keywords: list[int]
    x: int
    y: int
    lit: bool
    weight: float
    """On the map, how many works it stands for. In the other views, how well it matches."""


def works_at(
    exhibit: Exhibit, rows: Indices, weights: Sequence[float], pictures: Sequence[int] = ()
) -> dict[int, Work]:
    """By row. One that was hidden this very moment is left out."""
    field, collection = exhibit.field, exhibit.field.survey.collection
    item_ids = collection.item_ids[field.places[rows]].tolist()
    cards = {card.item_id: card for card in cards_for(collection.audience, item_ids, pictures)}
    keywords = vocabulary_of(collection).codes_of(field.places[rows])
    return {
        row: Work(
            id=card.picture.picture_id,
            name=card.example_name,
            url=card.picture_page,
            title=card.title,
            byline=", ".join(filter(None, [*card.creators, card.date])),
            ratio=1 if card.notice else max(round(card.picture.width / card.picture.height, 3), 0.001),
            thumbnail=None if card.notice else card.picture.thumbnail,
            keywords=codes,
            x=int(field.cells[row, 0]),
            y=int(field.cells[row, 1]),
            lit=bool(exhibit.lit[row]),
            weight=weight,
        )
        for row, item_id, codes, weight in zip(rows.tolist(), item_ids, keywords, weights, strict=True)
        if (card := cards.get(item_id)) and card.picture
    }


def works_in(exhibit: Exhibit, tiles: Sequence[Tile]) -> list[list[Work]]:
    """For each tile, the work that stands for each of its squares."""
    found = [exhibit.field.tree.leaders(level, (x, y), exhibit.merits) for level, x, y in tiles]
    rows, counts = (np.concatenate(parts) for parts in zip(*found, strict=True))
    works = works_at(exhibit, rows, counts.tolist())
    return [[works[row] for row in leaders.tolist() if row in works] for leaders, _ in found]
