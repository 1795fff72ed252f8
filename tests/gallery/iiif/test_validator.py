"""The IIIF consortium's validator of the Image API, against a live server."""

import random
import sys
from types import ModuleType

import numpy as np
import pytest
from PIL import Image

from gallery.iiif import images
from tests.gallery.iiif.viewing import service_of

EXTRAS = {"linkheader_canonical", "linkheader_profile", "rot_mirror", "rot_mirror_180"}


@pytest.mark.parametrize("largest_without_pyramid", [2048, 999])
def test_the_validator_passes_level_2(scans, client, live_server, monkeypatch, largest_without_pyramid):
    monkeypatch.setattr(images, "LARGEST_WITHOUT_PYRAMID", largest_without_pyramid)
    # The validator needs libmagic only for PDF and JPEG 2000, which are not on offer.
    monkeypatch.setitem(sys.modules, "magic", ModuleType("magic"))
    from iiif_validator import validator

    random.seed(1)
    truth = validator.ValidationInfo()
    squares = np.array(truth.colorInfo, np.uint8).swapaxes(0, 1).repeat(100, 0).repeat(100, 1)
    scans.add("squares.png", image=Image.fromarray(squares)).store()
    prefix, identifier = service_of(client, "squares").strip("/").rsplit("/", 1)
    suite = validator.TestSuite(truth)
    names = EXTRAS | {name for name, about in suite.list_tests("3.0").items() if about["level"] <= 2}
    failures = {}
    for name in sorted(names):
        result = validator.ImageAPI(
            identifier, live_server.url.removeprefix("http://"), prefix, version="3.0"
        )
        suite.run_test(name, result)
        if result.exception:
            failures[name] = vars(result.exception)
    assert not failures
    assert len(names) > 30
