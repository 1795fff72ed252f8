"""Adds variations on a home's items to it, straight into its tables."""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np
from django.db import connection, transaction
from django.db.models import Max
from tqdm import trange

from benchmarks import perturbing
from gallery import triggers
from gallery.models import Category, Creator, Item, Picture, Subject
from gallery.text import filing_key
from search.describing import methods
from search.models import Description, Index
from search.networks.commonness import commonness
from search.patterns import changes as label_triggers
from search.patterns.models import Pattern
from search.samework.models import DuplicatesProgress
from search.vision.arrays import Indices

Row = dict[str, Any]
AT_ONCE = 5000
ITEMS_PER_CREATOR, ITEMS_PER_SUBJECT, ITEMS_PER_CATEGORY = 25, 200, 500
PRIVATE_SHARE = 0.03
LABELS = ["window", "door", "tree", "face", "horse", "ship", "cloud", "hat", "dog", "tower", "flower", "book"]


def grow(count: int, with_keypoints: bool) -> None:
    Item.objects.filter(pk__in=Item.objects.order_by("pk")[count:]).delete()
    Index.objects.all().delete()
    triggers.drop_triggers()
    label_triggers.drop_triggers()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=OFF")
        cursor.execute("PRAGMA cache_size=-1000000")
    missing = count - Item.objects.count()
    with transaction.atomic():
        records, descriptions = Records(missing), Descriptions(with_keypoints)
    first = 1 + max(model.objects.aggregate(last=Max("pk"))["last"] for model in (Item, Picture))
    for start in trange(first, first + missing, AT_ONCE, unit_scale=AT_ONCE, unit=" items"):
        ids = range(start, min(start + AT_ONCE, first + missing))
        with transaction.atomic():
            descriptions.add(ids, records.add(ids))
    last = Description.objects.aggregate(last=Max("pk"))["last"]
    DuplicatesProgress.objects.update_or_create(pk=1, defaults={"last_description": last})
    triggers.create_triggers()
    label_triggers.create_triggers()


class Records:
    """Titles get a word more, dates shift, and terms and labels are as unevenly used as real ones."""

    def __init__(self, count: int) -> None:
        self._random = random.Random(1)
        self._items = _read("gallery_item WHERE first_picture_id IS NOT NULL")
        self._pictures = {row["id"]: row for row in _read("gallery_picture")}
        self._links: dict[str, dict[int, list[Row]]] = {}
        for table in ("gallery_tagging", "gallery_suggestion", "search_considered"):
            self._links[table] = defaultdict(list)
            for row in _read(table):
                self._links[table][row["item_id"]].append({key: row[key] for key in row.keys() - {"id"}})
        self._words = [word for row in self._items for word in row["title"].split() if word.isalpha()]
        self._creators = [
            Creator.objects.create(name=f"{self._coined()} {self._coined()}".title()).pk
            for _ in range(count // ITEMS_PER_CREATOR + 1)
        ]
        self._subjects = self._tree(Subject, count // ITEMS_PER_SUBJECT + 1)
        self._categories = self._tree(Category, count // ITEMS_PER_CATEGORY + 1)
        self._patterns = [Pattern.named(name).pk for name in LABELS]
        self._zipf = list(accumulate(1 / (rank + 3) for rank in range(len(self._creators) + len(LABELS))))

    def add(self, ids: range) -> list[int]:
        """An item and its picture share an id. Returns the real picture that each is a variation on."""
        tables, originals = defaultdict(list), []
        for new in ids:
            real = self._random.choice(self._items)
            originals.append(real["first_picture_id"])
            for table, row in self._rows(new, real):
                tables[table].append(row)
        for table, rows in tables.items():
            _write(table, list(rows[0]), ([row[column] for column in rows[0]] for row in rows))
        return originals

    def _rows(self, new: int, real: Row) -> Iterator[tuple[str, Row]]:
        draw = self._random
        title = f"{real['title']}, {draw.choice(self._words) if draw.random() < 0.8 else self._coined()}"
        item = {"id": new, "slug": f"synthetic-{new}", "identifier": f"S {new}", "import_key": f"id:s {new}"}
        item |= {"title": title, "filing_title": filing_key(title)[:200], "imported": "{}", "sequence": new}
        item |= {"first_picture_id": new, "category_id": self._usual(self._categories)}
        item["visibility"] = "private" if draw.random() < PRIVATE_SHARE else "public"
        if real["earliest"] is not None:
            year = real["earliest"] + draw.randint(-20, 20)
            item |= {"earliest": year, "latest": year, "date_text": str(year)}
        yield "gallery_item", real | item
        picture = {"id": new, "item_id": new, "path": f"synthetic/{new}.jpg"}
        yield "gallery_picture", self._pictures[real["first_picture_id"]] | picture
        yield "gallery_attribution", {"item_id": new, "creator_id": self._usual(self._creators), "role": ""}
        yield "gallery_change", {"item_id": new, "stamp": draw.getrandbits(63)}
        if self._links["gallery_tagging"][real["id"]]:
            yield "gallery_tagging", {"item_id": new, "subject_id": self._usual(self._subjects)}
        for table, links in self._links.items():
            for link in links[real["id"]]:
                yield table, link | {key: new for key in ("item_id", "picture_id") if key in link}
        for _ in range(draw.randint(0, 4)):
            width, height = draw.uniform(0.05, 0.5), draw.uniform(0.05, 0.5)
            region = {"picture_id": new, "pattern_id": self._usual(self._patterns), "source": "model"}
            region |= {"x": draw.uniform(0, 1 - width), "y": draw.uniform(0, 1 - height)}
            region |= {"width": width, "height": height, "outline": "[]", "is_whole": False, "features": b""}
            region |= {"confidence": draw.uniform(0.5, 1), "is_firm": True, "made_at": real["created_at"]}
            yield "search_region", region

    def _tree(self, model: type[Category] | type[Subject], count: int) -> list[int]:
        ids: list[int] = []
        for number in range(count):
            parent = ids[number // 10 - 1] if number >= 10 else None
            ids.append(model.objects.create(name=self._coined().title(), parent_id=parent).pk)
        return ids

    def _usual(self, ids: list[int]) -> int:
        place = self._random.random() * self._zipf[len(ids) - 1]
        return ids[bisect(self._zipf, place)]

    def _coined(self) -> str:
        start, end = self._random.choices(self._words, k=2)
        return (start[:4] + end[-4:]).lower()


class Descriptions:
    """A method that is left out gets empty descriptions, so that the worker finds nothing to do."""

    def __init__(self, with_keypoints: bool) -> None:
        self._random = np.random.default_rng(1)
        left_out = {methods.PATCHES} if with_keypoints else {methods.PATCHES, methods.KEYPOINTS}
        self._real: dict[methods.Method, dict[int, bytes]] = {}
        for method in methods.stored_methods():
            rows = Description.objects.filter(method=method.name, version=method.version).exclude(data=b"")
            self._real[method] = {} if method in left_out else dict(rows.values_list("picture", "data"))
        self._embeddings = {
            method: perturbing.Embeddings(self._matrix(method))
            for method in self._real
            if method.is_embedding
        }
        if with_keypoints:
            self._keypoints = perturbing.Keypoints(list(self._real[methods.KEYPOINTS].values()))

    def add(self, ids: range, originals: list[int]) -> None:
        made: dict[methods.Method, list[bytes]] = {}
        for method, real in self._real.items():
            row_of = {picture: row for row, picture in enumerate(real)}
            rows = np.array([row_of.get(picture, picture % max(1, len(real))) for picture in originals])
            if method is methods.COMMONNESS:
                meanings = [np.frombuffer(data, np.float16) for data in made[methods.MEANING]]
                made[method] = [
                    commonness(v.astype(np.float32)).astype(np.float16).tobytes() for v in meanings
                ]
            else:
                made[method] = self._varied(method, rows) if real else [b""] * len(ids)
        _write(
            "search_description",
            ["picture_id", "method", "version", "data"],
            (
                (picture, method.name, method.version, data)
                for method, values in made.items()
                for picture, data in zip(ids, values, strict=True)
            ),
        )

    def _varied(self, method: methods.Method, rows: Indices) -> list[bytes]:
        if method is methods.KEYPOINTS:
            return [self._keypoints.like(row, self._random) for row in rows]
        if method.is_embedding:
            varied = self._embeddings[method].around(rows, self._random).astype(method.dtype)
        elif method is methods.COLOURS:
            varied = perturbing.palettes(self._matrix(method), rows, self._random)
        else:
            varied = self._matrix(method)[rows]
        return [row.tobytes() for row in varied]

    def _matrix(self, method: methods.Method) -> Any:
        return np.stack([np.frombuffer(data, method.dtype) for data in self._real[method].values()])


def _read(table: str) -> list[Row]:
    with connection.cursor() as cursor:
        rows = cursor.execute(f"SELECT * FROM {table}").fetchall()
        return [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in rows]


def _write(table: str, columns: list[str], rows: Iterable[Iterable[object]]) -> None:
    marks = ", ".join("?" * len(columns))
    connection.connection.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)
