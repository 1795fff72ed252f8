import pytest

from gallery import imaging
from tests.gallery.imaging.samples import MAX_PIXELS


@pytest.fixture
def inspect(tmp_path):
    """Inspect bytes as a stored file whose name says nothing of its format."""

    def inspect_bytes(data, max_pixels=MAX_PIXELS):
        path = tmp_path / "stored"
        path.write_bytes(data)
        return imaging.inspect(path, max_pixels=max_pixels)

    return inspect_bytes
