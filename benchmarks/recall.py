"""How many of an exact scan's first 48 results a large home's shortlists find, for each kind of query.

    LIKENESS_HOME=... python -m benchmarks.recall [QUERIES_OF_EACH_KIND]

It also gives the processor time of a search, without the text network or the page.
"""

import os
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, median

import django

WORDS = Path(__file__).with_name("calibration_queries.txt")
NEVER = 10**12


def kinds(dice: random.Random) -> dict[str, Callable[[], dict[str, object]]]:
    """Each makes the parameters of a random query."""
    from gallery.audience import Audience
    from gallery.collection import collection_for
    from search.signals.lenses import LENSES

    collection, phrases = collection_for(Audience.VISITOR), WORDS.read_text().splitlines()

    def words() -> dict[str, object]:
        return {"q": dice.choice(phrases)}

    def example(by: str = "subject") -> dict[str, object]:
        return {"like": [collection.items.get(pk=dice.choice(collection.item_ids)).slug], "by": by}

    def colours(count: int = 1, share: str = "") -> dict[str, object]:
        return {"colour": [f"{dice.randbytes(3).hex()}{share}" for _ in range(count)]}

    def years() -> dict[str, object]:
        return {"from": (first := dice.randrange(1600, 1900)), "to": first + dice.choice([10, 50, 150])}

    return {
        "words": words,
        "words, filtered": lambda: words() | years(),
        **{f"example by {by}": partial(example, by) for by in LENSES},
        "example, filtered": lambda: example() | years(),
        "colour": colours,
        "colour with a share": lambda: colours(share=":0.3"),
        "two colours, filtered": lambda: colours(2) | years(),
        "words and colour": lambda: words() | colours(),
        "words, colour and example": lambda: words() | colours() | example(),
    }


def compare(parameters: dict[str, object]) -> tuple[float, float]:
    """The query's recall, and its milliseconds."""
    from django.test import override_settings

    from gallery.audience import Audience
    from search.engine import search
    from search.query import Query

    query = Query.model_validate(parameters)
    with override_settings(ANNOY_FROM=NEVER, ESTIMATE_FROM=NEVER):
        exact = {hit.card.item_id for hit in search(query, Audience.VISITOR).hits}
    started = time.thread_time()
    found = {hit.card.item_id for hit in search(query, Audience.VISITOR).hits}
    return len(found & exact) / len(exact) if exact else 1, 1000 * (time.thread_time() - started)


def main(count: int = 20) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "cbirsite.settings"
    django.setup()
    for name, make in kinds(random.Random(1)).items():
        recalls, times = zip(*(compare(make()) for _ in range(count)), strict=True)
        print(
            f"{name:26} recall@48 {fmean(recalls):.3f} (least {min(recalls):.2f}), "
            f"{median(times):.0f} ms (most {max(times):.0f})",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
