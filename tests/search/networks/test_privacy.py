import json
import subprocess
import sys
from pathlib import Path

import pytest

import search
from search.networks.checkpoints import RESNET

FIRST_USE = """
import json, sys

attempts = []

def refuse_connections(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        attempts.append(event)
        raise OSError("no connections in this test")

sys.addaudithook(refuse_connections)
import numpy
from search.networks import dino, resnet, siglip

imported = list(sys.modules)
resnet.feature_maps(numpy.zeros((8, 8, 3), numpy.uint8))
used = [name for name, module in sys.modules.items() if module]
print(json.dumps({"attempts": attempts, "imported": imported, "used": used}))
"""


@pytest.fixture(scope="module")
def fresh_process():
    RESNET.fetch()
    root = Path(search.__file__).parents[1]
    return json.loads(subprocess.check_output([sys.executable, "-c", FIRST_USE], cwd=root))


def test_importing_loads_no_heavy_library(fresh_process):
    assert not {"openvino", "sentencepiece", "huggingface_hub"} & set(fresh_process["imported"])


def test_a_downloaded_model_runs_with_no_connection_and_no_telemetry(fresh_process):
    assert "openvino" in fresh_process["used"]
    assert "openvino_telemetry" not in fresh_process["used"]
    assert fresh_process["attempts"] == []
