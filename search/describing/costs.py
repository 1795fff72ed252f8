"""What a method costs for each picture, measured on this machine."""

import time
from functools import cache
from typing import NamedTuple

from skimage import data

from search.describing.methods import Method
from search.describing.sight import Sight


class Cost(NamedTuple):
    milliseconds: float
    """Of processor time, which other work on the machine disturbs less than the clock's."""
    size: int
    """In bytes, as stored."""


def describe_timed(method: Method, sight: Sight) -> tuple[bytes, Cost]:
    start = time.process_time()
    description = method.describe(sight).tobytes()
    return description, Cost(1000 * (time.process_time() - start), len(description))


@cache
def usual_cost(method: Method) -> Cost:
    """For one photograph. It is described twice, since the first time also builds filters and tables."""
    sight = Sight(data.chelsea())
    return min(describe_timed(method, sight)[1] for _ in range(2))
