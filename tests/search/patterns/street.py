"""A collection of drawn houses, whose parts are known."""

from functools import cache

import numpy as np

from gallery.models import Picture
from gallery.sample.houses import draw_house
from search.describing.methods import PATCHES
from search.describing.sight import Sight
from search.models import Description
from search.patterns import labelling
from search.patterns.learner import Learner
from search.patterns.models import Library, Pattern, Region, Source
from search.patterns.training import unannotated
from search.vision.objects.shapes import Shape, boxes_of, overlaps


@cache
def drawn(number):
    house = draw_house(number)
    parts = [(name, Shape.of_outline(np.divide(corners, house.image.size))) for name, corners in house.parts]
    return house.image.reduce(2), parts


@cache
def patches_of(number):
    return PATCHES.describe(Sight(np.asarray(drawn(number)[0]))).tobytes()


class Street:
    def __init__(self, scans, houses):
        self.scans, self.pictures = scans, []
        self.build(houses)

    def build(self, houses, examine=True):
        numbers = range(len(self.pictures), len(self.pictures) + houses)
        for number in numbers:
            self.scans.add(f"{number}.jpg", image=drawn(number)[0])
        self.scans.store()
        self.pictures += [Picture.objects.get(path=f"{number}.jpg") for number in numbers]
        if examine:
            self.examine(*numbers)

    def examine(self, *numbers):
        for number in numbers:
            Description.objects.create(
                picture=self.pictures[number],
                method=PATCHES.name,
                version=PATCHES.version,
                data=patches_of(number),
            )

    def parts(self, number, name):
        return [shape for own, shape in drawn(number)[1] if own == name]

    def label(self, numbers, *names, complete=True):
        for number in numbers:
            for name in names:
                for shape in self.parts(number, name):
                    labelling.add(self.pictures[number], Pattern.named(name), shape, None)
            if complete:
                labelling.set_complete(self.pictures[number], map(Pattern.named, names), True, None)

    def guesses(self, number, name, **filters):
        guesses = Region.objects.filter(
            picture=self.pictures[number], pattern__name=name, source=Source.MODEL
        )
        return list(guesses.filter(**filters).order_by("-confidence"))

    def found(self, number, name, **filters):
        """For each such part of the house, whether a machine label boxes it."""
        guesses = boxes_of(region.shape for region in self.guesses(number, name, **filters))
        return (overlaps(boxes_of(self.parts(number, name)), guesses) >= 0.5).any(axis=1).tolist()


def learn_quickly():
    """Let the worker run until its first suggestions are in."""
    learner = Learner()
    while learner.take_turn():
        library = Library.get()
        if library.taught == library.learned and not unannotated(library.training_id).exists():
            return


def learn_fully():
    learner = Learner()
    while learner.take_turn():
        pass
