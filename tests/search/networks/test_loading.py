from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest

from search.networks.loading import once


def test_threads_share_one_load():
    @once
    def load():
        sleep(0.05)
        return object()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: load(), range(4)))) == 1


def test_a_failed_load_is_tried_again(tmp_path):
    read = once((tmp_path / "model").read_text)
    with pytest.raises(FileNotFoundError):
        read()
    (tmp_path / "model").write_text("arrived")
    assert read() == "arrived"
