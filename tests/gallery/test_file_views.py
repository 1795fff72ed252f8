import io

from PIL import ExifTags, Image

from gallery.models import Item, Picture
from tests.pictures import blotches


def download(client, url):
    return b"".join(client.get(url).streaming_content)


def original_url(picture):
    return f"/pictures/{picture.pk}/{picture.original_id[:8]}/original"


def test_renditions_are_upright_and_carry_no_camera_data(scans, client):
    exif = Image.Exif()
    exif[ExifTags.Base.Make], exif[ExifTags.Base.Orientation] = "Telltale", 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (59.0, 19.0, 0.0)
    blotches(1, (1500, 1000)).save(scans.folder / "a.jpg", exif=exif)
    scans.store()
    picture = Picture.objects.get()
    assert (picture.width, picture.height) == (1000, 1500)
    for size, expected in {512: (341, 512), 2048: (1000, 1500)}.items():
        data = download(client, picture.url(size))
        assert Image.open(io.BytesIO(data)).size == expected
        assert not Image.open(io.BytesIO(data)).getexif()
        assert b"Telltale" not in data


def test_only_the_stated_sizes_are_made(scans, client):
    scans.add("a.jpg").store()
    assert client.get(Picture.objects.get().url(513)).status_code == 404


def test_no_shared_cache_may_keep_a_picture(scans, client):
    scans.add("a.jpg").store()
    response = client.get(Picture.objects.get().thumbnail_url)
    assert response["Cache-Control"].startswith("private")
    assert (
        client.get(
            Picture.objects.get().thumbnail_url, headers={"If-None-Match": response["ETag"]}
        ).status_code
        == 304
    )


def test_an_original_is_given_only_where_a_curator_allows_it(scans, client):
    name = 'a "b";\r\nSet-Cookie: ö.png'
    scans.add(name).store()
    url = original_url(Picture.objects.get())
    assert client.get(url).status_code == 404
    Item.objects.update(downloadable=True)
    assert download(client, url) == (scans.folder / name).read_bytes()
    assert client.get(url)["Content-Disposition"].startswith("attachment; filename*=utf-8''a%20%22b")
