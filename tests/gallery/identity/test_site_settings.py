import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gallery.accounts.roles import Role
from gallery.identity.accent import contrast, shades_of
from gallery.models import Site
from tests.gallery.accounts.staff import signed_in
from tests.gallery.browse.reading import link, text_of
from tests.pictures import blotches, encoded

FORM = "/admin/gallery/site/"
LIGHT_GROUNDS, DARK_GROUNDS = ("#ffffff", "#fbfaf7", "#efece6"), ("#141413", "#1e1d1c", "#222120", "#3b3114")


@pytest.fixture
def curator(home):
    return signed_in(Role.CURATOR)


def test_contrast_is_as_wcag_gives_it():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.binary(min_size=3, max_size=3))
def test_any_accent_can_be_read_in_both_themes(channels):
    for shade, grounds in zip(shades_of(f"#{channels.hex()}"), (LIGHT_GROUNDS, DARK_GROUNDS), strict=True):
        assert min(contrast(shade, ground) for ground in grounds) >= 4.5


def test_name_logo_and_accent_reach_the_site_and_the_admin(client, curator):
    logo = SimpleUploadedFile("logo.jpg", encoded(blotches(1, (960, 320))) + b"<script>")
    curator.post(FORM, {"name": "Town <Museum>", "accent": " 1F5C8B", "new_logo": logo})
    curator.post(FORM, {"name": "Town <Museum>", "accent": "#1f5c8b"})
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/about").text
    assert sum("gallery_site" in query["sql"] for query in queries) == 1
    for text in (page, curator.get("/admin/").text):
        assert "Town &lt;Museum&gt;</title>" in text
        assert "light-dark(#1f5c8b, " in client.get(re.search(r'/site/accent[^"]*', text)[0]).text
    served = client.get(re.search(r'/site/logo[^"]*', page)[0])
    assert Image.open(io.BytesIO(served.content)).size == (480, 160)
    assert b"<script>" not in served.content
    assert "immutable" in served["Cache-Control"]
    curator.post(FORM, {"remove_logo": "on"})
    assert "/site/" not in client.get("/about").text
    assert Site.get().title == "Likeness"


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("new_logo", b'<svg xmlns="http://www.w3.org/2000/svg"/>', "it is not a picture"),
        ("new_logo", encoded(Image.new("RGBA", (9, 9), "#ffffff80"), "PNG"), "does not show on white"),
        ("new_logo", bytes(10_000_001), "limit of 10 MB"),
        ("accent", "red; } body { display: none", "Give a colour"),
        ("enquiry_url", "javascript:alert(1)", "Enter a valid URL"),
    ],
    ids=["svg", "white", "large", "css", "script"],
)
def test_bad_input_is_refused_with_its_reason(curator, field, value, reason):
    posted = SimpleUploadedFile("logo.png", value) if field == "new_logo" else value
    assert reason in text_of(curator.post(FORM, {"name": "Town", field: posted}))
    assert not Site.objects.exists()


def test_the_about_page_has_headings_and_links_but_no_markup(client, home):
    about = "See https://town.test/a?b=1&c=2.\r\n\r\n# Hours <b>\r\n<img src=x>"
    Site.objects.create(about=about, contact_email="art@town.test")
    page = client.get(link(client.get("/"), "About"))
    assert '<h2 dir="auto">Hours &lt;b&gt;</h2>' in page.text
    assert "<img src=x" not in page.text
    assert link(page, "https://town.test/a?b=1&c=2") == "https://town.test/a?b=1&c=2"
    assert link(page, "art@town.test") == "mailto:art@town.test"


def test_a_labeller_may_not_change_the_settings(home):
    assert signed_in(Role.LABELLER).post(FORM, {"name": "Mine"}).status_code == 403
