import gzip
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

PAGES = [
    *(
        "/",
        "/items/n0",
        "/search",
        "/search?subject=Animals&from=1900",
        "/browse/captions",
        "/browse/timeline",
    ),
    *("/browse/categories", "/browse/categories/box", "/browse/subjects", "/browse/subjects/animals"),
    *("/browse/creators", "/browse/creators/ek-0"),
]


def records(count):
    for n in range(count):
        terms = {
            "artist": f"Ek {n}; Ek 0",
            "subjects": f"Animals > Kind {n}",
            "category": f"Box > Folder {n}",
        }
        yield {"id": f"n{n}", "file": f"{n}.png", "date": str(1900 + 3 * n)} | terms


@pytest.mark.usefixtures("no_models")
def test_no_page_asks_more_of_the_database_when_it_shows_more(scans, client):
    def queries(path):
        assert client.get(path).status_code == 200
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        return len(captured)

    scans.describe(*records(2)).store()
    few = {path: queries(path) for path in PAGES}
    scans.describe(*records(20)).store()
    assert {path: queries(path) for path in PAGES} == few


def test_text_travels_compressed_and_browsers_keep_the_static_files(scans, client):
    scans.describe(*records(1)).store()
    page = gzip.decompress(client.get("/", headers={"Accept-Encoding": "gzip"}).content).decode()
    style, picture = (
        client.get(re.search(pattern, page)[0], headers={"Accept-Encoding": "gzip"})
        for pattern in (r"/static/\w{8}/css/base\.css", r"/pictures/[\w/]+\.jpg")
    )
    assert (style["Content-Encoding"], style["Cache-Control"]) == ("gzip", "max-age=31536000, public")
    assert picture.status_code == 200
    assert "Content-Encoding" not in picture
