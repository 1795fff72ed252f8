from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np

from search.describing.sight import Sight
from search.networks import siglip


def test_two_pictures_are_in_the_network_at_once(monkeypatch):
    both = Barrier(2, timeout=30)
    monkeypatch.setattr(siglip, "embed_picture", lambda pixels, urgent: both.wait())
    sights = [Sight(np.zeros((4, 4, 3), np.uint8)) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda sight: sight.meaning, sights)) == [0, 1]
