import socket

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save_file

from search.networks.checkpoints import WEIGHTS, Checkpoint, ModelMissing

TINY = Checkpoint("maker/tiny", "0" * 40)


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("LIKENESS_MODELS", str(tmp_path))
    return tmp_path


@pytest.fixture
def weights_file(models):
    (models / "tiny").mkdir()
    save_file({"gain": np.eye(3, dtype=np.float32), "steps": np.arange(2)}, models / "tiny" / WEIGHTS)
    return models / "tiny" / WEIGHTS


def test_a_model_folder_is_read_in_place(weights_file):
    assert TINY.is_present()
    assert TINY.fetch() == weights_file.parent
    np.testing.assert_array_equal(TINY.weights()["gain"], np.eye(3))


def test_a_model_that_is_not_in_the_folder_is_named(models):
    assert not TINY.is_present()
    with pytest.raises(ModelMissing) as missing:
        TINY.fetch()
    for hint in (str(models / "tiny"), WEIGHTS, "LIKENESS_MODELS"):
        assert hint in str(missing.value)


@pytest.mark.parametrize("length", [0, 20, -4])
def test_a_half_copied_file_is_named(weights_file, length):
    weights_file.write_bytes(weights_file.read_bytes()[:length])
    with pytest.raises(ModelMissing, match=f"{WEIGHTS} is damaged"):
        TINY.weights()


def test_a_hub_that_cannot_be_reached_points_to_the_model_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("LIKENESS_MODELS", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/{{repo_id}}/{{revision}}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        with pytest.raises(ModelMissing, match=r"could not be downloaded.*LIKENESS_MODELS"):
            TINY.fetch()
