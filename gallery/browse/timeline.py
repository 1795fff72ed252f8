"""The collection by date: a chart of fine periods, and a few works from each broad one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gallery.browse.listings import cards_at, spread
from gallery.cards import Card
from gallery.changes import until_changed
from gallery.collection import Collection, Order, Selection
from gallery.facets import Dating, Period, narrow

LENGTHS = (10, 100, 1000, 10_000, 100_000, 1_000_000)
BAR_LENGTHS = sorted(length * times for length in LENGTHS for times in (1, 2, 5))
MOST_BARS, MOST_ERAS, WORKS_PER_ERA = 40, 14, 5


@dataclass(frozen=True)
class Era:
    period: Period
    cards: list[Card]

    @property
    def has_parts(self) -> bool:
        return self.period.last - self.period.first >= LENGTHS[0]


@dataclass(frozen=True)
class Timeline:
    bars: list[Period]
    eras: list[Era]
    undated: int

    @property
    def tallest(self) -> int:
        return max(bar.count for bar in self.bars)


@until_changed(entries=32)
def timeline_of(collection: Collection, first: int | None, last: int | None) -> Timeline:
    selection = narrow(collection, {}, first, last)
    dating = Dating(collection, selection)

    def finest(lengths: Sequence[int], most: int) -> list[Period]:
        for length in lengths:
            found = [
                period
                for period in dating.periods(length)
                if (first is None or period.last >= first) and (last is None or period.first <= last)
            ]
            if len(found) <= most:
                break
        return found

    eras = _eras(collection, selection, finest(LENGTHS, MOST_ERAS))
    return Timeline(finest(BAR_LENGTHS, MOST_BARS), eras, dating.undated)


def _eras(collection: Collection, selection: Selection, broad: list[Period]) -> list[Era]:
    places = collection.in_order(selection & collection.showable, Order.OLDEST)
    earliest, latest = collection.earliest[places], collection.latest[places]
    chosen = []
    for period in broad:
        within = (earliest >= period.first) & (latest <= period.last)
        overlapping = (latest >= period.first) & (earliest <= period.last)
        chosen.append(spread(places[within if within.sum() >= WORKS_PER_ERA else overlapping], WORKS_PER_ERA))
    cards = {card.item_id: card for card in cards_at(collection, np.concatenate([places[:0], *chosen]))}
    return [
        Era(period, [cards[pk] for pk in collection.item_ids[few].tolist() if pk in cards])
        for period, few in zip(broad, chosen, strict=True)
    ]
