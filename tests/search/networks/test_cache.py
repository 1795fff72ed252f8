import os
from unittest.mock import Mock

import numpy as np
import pytest

from search.networks import cache
from search.networks.checkpoints import WEIGHTS, Checkpoint
from search.networks.engine import Network, ov
from search.networks.graphs.layers import constant

TINY = Checkpoint("maker/tiny", "0" * 40)


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setenv("LIKENESS_MODELS", str(tmp_path))
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "cache")
    TINY.folder.mkdir()
    (TINY.folder / WEIGHTS).touch()

    def adding():
        values = ov.opset13.parameter([2], np.float32)
        return ov.Model([values + constant([1, 2])], [values])

    return Mock(wraps=adding)


def answer(build):
    return Network(cache.converted(TINY, "adding", build), urgent=False)(np.ones(2, np.float32))[0].tolist()


def test_a_graph_is_built_once(build):
    assert answer(build) == answer(build) == [2, 3]
    assert build.call_count == 1


@pytest.mark.parametrize("file", ["graph.bin", "graph.xml", "checksum"])
@pytest.mark.parametrize("share_left", [0, 1], ids=["emptied", "zeroed"])
def test_a_damaged_graph_is_built_again(build, tmp_path, file, share_left):
    answer(build)
    [damaged] = tmp_path.rglob(file)
    damaged.write_bytes(bytes(damaged.stat().st_size * share_left))
    assert answer(build) == answer(build) == [2, 3]
    assert build.call_count == 2


def test_replaced_weights_get_a_new_graph(build):
    answer(build)
    os.utime(TINY.folder / WEIGHTS, (0, 0))
    answer(build)
    assert build.call_count == 2


def test_a_cache_that_cannot_be_written_only_costs_time(build, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file in the way")
    assert answer(build) == [2, 3]
    assert "Cannot keep" in caplog.text
