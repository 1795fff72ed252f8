"""Measure search by layout.

python -m benchmarks.layout speed
python -m benchmarks.layout labels|words REGIONS.json [QUERIES]

The last two search the collection in LIKENESS_HOME for the pictures of a COCO file, from rough sketches of
their true regions. Pictures that a curator has labelled are left out, unless all are.
"""

import argparse
import json
import os
import time
from collections import defaultdict
from pathlib import Path

import django
import numpy as np

from search.vision.layout import matching, pcv
from search.vision.layout.regions import CENTRE, Group, RegionIndex, rows_of

PICTURES, REGIONS, OBJECTS = 100_000, 20, 8


def roughly(boxes, dice):
    """As from memory: each side up to a quarter out, and the centre by about 4% of the picture."""
    sides = np.minimum(boxes[:, 2:] * np.exp(dice.uniform(-0.223, 0.223, (len(boxes), 2))), 1)
    centres = boxes[:, :2] + boxes[:, 2:] / 2 + dice.normal(0, 0.04, sides.shape)
    return np.hstack([np.clip(centres - sides / 2, 0, 1 - sides), sides])


def speed(patterns):
    """Patterns follow Zipf's law. With one, every region is a candidate for every object."""
    from search.layout.stages import EXACT

    dice, owners = np.random.default_rng(0), np.repeat(np.arange(PICTURES), REGIONS)
    shares = 1 / np.arange(1, patterns + 1)
    labels = dice.choice(patterns, len(owners), p=shares / shares.sum())
    sides = np.exp(dice.uniform(np.log(0.04), np.log(0.5), (len(owners), 2)))
    boxes = np.hstack([dice.uniform(0, 1 - sides), sides])
    indexes = [
        RegionIndex(owners[labels == n], rows_of(boxes[labels == n]), PICTURES) for n in range(patterns)
    ]
    seconds, right, totals = [], [], np.bincount(owners)
    for picture in dice.choice(PICTURES, 15):
        drawn = picture * REGIONS + np.arange(OBJECTS)
        targets, start, groups = rows_of(roughly(boxes[drawn], dice)), time.process_time(), []
        for label in set(labels[drawn]):
            own = np.flatnonzero(labels[drawn] == label)
            weights = np.tile(matching.plain_weights(), (len(own), 1))
            groups.append(Group(own.tolist(), targets[own], weights, indexes[label]))
        scores = matching.rank(groups, matching.company(matching.signature_overlap(groups), totals), EXACT)
        seconds.append(time.process_time() - start)
        right.append(scores.argmax() == picture)
    print(f"{patterns:3} patterns: {np.median(seconds) * 1000:.0f} ms, top-1 {np.mean(right):.2f}")


def true_regions(path):
    """For each file's name, its labels and their boxes."""
    coco, regions = json.loads(path.read_text()), defaultdict(list)
    names = {category["id"]: category["name"] for category in coco["categories"]}
    images = {image["id"]: image for image in coco["images"]}
    for note in coco["annotations"]:
        image = images[note["image_id"]]
        box = np.divide(note["bbox"], [image["width"], image["height"]] * 2)
        regions[Path(image["file_name"]).name].append((names[note["category_id"]], box))
    return {name: tuple(map(np.array, zip(*own, strict=True))) for name, own in regions.items()}


def sketches(regions, count):
    from search.patterns.models import Region, Source

    taught = {region.picture.name for region in Region.objects.filter(source=Source.CURATOR).select_related()}
    names = [name for name in sorted(regions.keys() - taught or regions) if len(regions[name][0]) >= 3]
    dice = np.random.default_rng(0)
    for name in dice.permutation(names)[:count]:
        labels, boxes = regions[name]
        drawn = dice.permutation(len(labels))[:OBJECTS]
        yield name, labels[drawn], roughly(boxes[drawn], dice)


def as_layout(kind, names, boxes):
    return json.dumps([{kind: name, "box": box} for name, box in zip(names, boxes.tolist(), strict=True)])


def elsewhere(boxes):
    """Mirrored, at 60% of the size, in a corner."""
    return 0.6 * np.column_stack([1 - boxes[:, 0] - boxes[:, 2], boxes[:, 1:]])


WAYS = {
    "labels": {
        "default": lambda names, boxes: {"layout": as_layout("label", names, boxes)},
        "by=pcv": lambda names, boxes: {"layout": as_layout("label", names, boxes), "by": "pcv"},
        "moved, position=relative": lambda names, boxes: {
            "layout": as_layout("label", names, elsewhere(boxes)),
            "position": "relative",
        },
    },
    "words": {
        "words in boxes": lambda names, boxes: {"layout": as_layout("words", names, boxes)},
        "the same words alone": lambda names, boxes: {"q": ", ".join(dict.fromkeys(names))},
    },
}


def report(way, ranks, seconds=None):
    timing = f", {np.median(seconds) * 1000:.0f} ms" if seconds else ""
    print(f"{way}: top-1 {np.mean(np.less(ranks, 1)):.3f}, top-10 {np.mean(np.less(ranks, 10)):.3f}{timing}")


def find(way, parameters, drawn):
    from gallery.audience import Audience
    from search.engine import search
    from search.query import Query

    ranks, seconds = [], []
    for name, labels, boxes in drawn:
        start = time.process_time()
        hits = search(Query(limit=10, **parameters(labels, boxes)), Audience.CURATOR).hits
        seconds.append(time.process_time() - start)
        found = [hit.card.picture.name for hit in hits]
        ranks.append(found.index(name) if name in found else np.inf)
    report(way, ranks, seconds)


def find_by_pcv_alone(regions, drawn):
    known = np.unique(np.concatenate([labels for labels, _ in regions.values()]))

    def vector(labels, boxes):
        return pcv.principal_vector(np.searchsorted(known, labels), rows_of(boxes)[:, CENTRE])

    vectors = {name: vector(*own) for name, own in regions.items() if len(own[0]) >= 3}
    table, names, ranks = np.array([*vectors.values()]), list(vectors), []
    for name, labels, boxes in drawn:
        order = np.argsort(-pcv.spatial_similarity(vector(labels, boxes), table))
        ranks.append(order.tolist().index(names.index(name)))
    report("the true regions' PCV alone", ranks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["speed", *WAYS])
    parser.add_argument("regions", type=Path, nargs="?")
    parser.add_argument("queries", type=int, nargs="?", default=60)
    arguments = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cbirsite.settings")
    django.setup()
    if arguments.task == "speed":
        for patterns in (1, 5, 50):
            speed(patterns)
        return
    regions = true_regions(arguments.regions)
    drawn = list(sketches(regions, arguments.queries))
    print(f"{len(drawn)} sketches")
    for way, parameters in WAYS[arguments.task].items():
        find(way, parameters, drawn)
    if arguments.task == "labels":
        find_by_pcv_alone(regions, drawn)


if __name__ == "__main__":
    main()
