"""What visitors ask of a portal, drawn at random from its own collection. No query comes twice."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from tests.whole.portal import Portal

PUBLIC = "FROM gallery_item item WHERE visibility = 'public' AND first_picture_id IS NOT NULL"
THINGS = ["ship", "dog", "woman", "castle", "forest", "horse", "child", "church", "river", "soldier", "vase"]
SETTINGS = ["at night", "in winter", "by the sea", "in a garden", "in red", "in a storm", "under a tree"]
KINDS = ["a", "an old", "a small", "a dark", "a pale", "a distant", "a large", "a lonely", "a golden"]
SAMPLE = 500


@dataclass(frozen=True)
class Feature:
    name: str
    address: Callable[[], str]
    has_api: bool = False
    """The same address answers under /api."""


class Visits:
    def __init__(self, portal: Portal, seed: int = 1) -> None:
        self._random = random.Random(seed)
        [(self.size,)] = portal.rows("SELECT count(*) FROM gallery_item")
        spread = f"{PUBLIC} AND item.id % {self.size // SAMPLE + 1} = 0"
        self._items = portal.rows(f"SELECT slug, title, first_picture_id {spread}")
        joins = {
            "category": "id IN (SELECT category_id {})",
            "creator": "id IN (SELECT creator_id FROM gallery_attribution WHERE item_id IN (SELECT id {}))",
            "subject": "id IN (SELECT subject_id FROM gallery_tagging WHERE item_id IN (SELECT id {}))",
        }
        self._terms = {
            kind: portal.rows(f"SELECT slug, name FROM gallery_{kind} WHERE {join.format(spread)}")
            for kind, join in joins.items()
        }
        self._labels = [name for (name,) in portal.rows("SELECT name FROM search_pattern")]
        self._sentences = [
            f"{kind} {thing} {where}" for kind in KINDS for thing in THINGS for where in SETTINGS
        ]
        self._random.shuffle(self._sentences)

    def browsing(self) -> list[Feature]:
        pick = self._random.choice
        features = [
            Feature("Front page", lambda: "/"),
            Feature("Item", lambda: f"/items/{self._item()}", has_api=True),
            Feature("Captions", lambda: f"/browse/captions?letter={pick('ABDEFGHKLMNPS')}"),
            Feature("Timeline", lambda: f"/browse/timeline?{urlencode(self._years())}"),
            Feature("Filters, with facets", lambda: _search(self._years() | {"facets": 1}), has_api=True),
        ]
        for kind, plural in (("category", "categories"), ("subject", "subjects"), ("creator", "creators")):
            if terms := self._terms[kind]:
                features += [
                    Feature(f"List of {plural}", lambda plural=plural: f"/browse/{plural}"),
                    Feature(f"One {kind}", lambda at=plural, among=terms: f"/browse/{at}/{pick(among)[0]}"),
                ]
        return features

    def searching(self) -> list[Feature]:
        pick = self._random.choice
        queries: dict[str, Callable[[], dict[str, object]]] = {
            "New words": lambda: {"q": self._sentences.pop()},
            "Words asked before": lambda: {"q": pick(THINGS[:3]), "offset": pick([0, 48])},
            "A title": lambda: {"q": pick(self._items)[1]},
            "Example": lambda: {"like": self._item()},
            "Example, by texture": lambda: {"like": self._item(), "by": "texture"},
            "Example, by colour": lambda: {"like": self._item(), "by": "colour"},
            "Same work": lambda: {"like": self._item(), "by": "same-work"},
            "Colour": lambda: {"colour": f"{self._random.getrandbits(24):06x}"},
        }
        if self._labels:
            queries["Label"] = lambda: {"label": pick(self._labels)}
            queries["Layout"] = lambda: {"layout": json.dumps([self._placed() for _ in range(3)])}
        for name in {"Words asked before", "Example", "Colour", "Label"} & queries.keys():
            queries[f"{name}, filtered"] = lambda plain=queries[name]: plain() | self._filter()
        return [
            Feature(name, lambda query=query: _search(query()), has_api=True)
            for name, query in sorted(queries.items())
        ]

    def publishing(self) -> list[Feature]:
        return [
            Feature("Suggestions", lambda: f"/search/suggestions?q={self._random.choice(THINGS)[:3]}"),
            Feature("Map", lambda: "/explore"),
            Feature("OAI-PMH, a page", lambda: "/oai?verb=ListRecords&metadataPrefix=oai_dc"),
            Feature("Sitemap index", lambda: "/sitemap.xml"),
        ]

    def _item(self) -> str:
        return str(self._random.choice(self._items)[0])

    def _years(self) -> dict[str, object]:
        first = self._random.randrange(1600, 1900, 10)
        return {"from": first, "to": first + self._random.choice([9, 49, 199])}

    def _filter(self) -> dict[str, object]:
        kind = self._random.choice(["years", *(kind for kind, terms in self._terms.items() if terms)])
        return self._years() if kind == "years" else {kind: self._random.choice(self._terms[kind])[1]}

    def _placed(self) -> dict[str, object]:
        box = [round(self._random.uniform(0.1, 0.45), 2) for _ in range(4)]
        return {"label": self._random.choice(self._labels), "box": box}


def _search(parameters: dict[str, object]) -> str:
    return f"/search?{urlencode(parameters)}"
