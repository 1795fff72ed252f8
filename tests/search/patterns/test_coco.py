import io
import json

import pytest
from django.core.management import CommandError, call_command

from search.patterns import coco, labelling
from search.patterns.models import Completion, Pattern, Region
from search.vision.objects.shapes import WHOLE, Shape

BOX = {"bbox": [0.1, 0.2, 0.5, 0.25]}


@pytest.fixture
def run(pictures, tmp_path):
    """Imports annotations, given in fractions, as if labelled on a far larger copy of the picture."""
    width, height = pictures[0].width * 1000, pictures[0].height * 1000

    def scaled(numbers):
        return [value * (height if place % 2 else width) for place, value in enumerate(numbers)]

    def run(*notes, name="a.jpg", encoding="utf-8", size=(width, height)):
        annotations = [{"image_id": 1, "category_id": "7"} | note for note in notes]
        for note in annotations:
            note["bbox"] = scaled(note.get("bbox", []))
            if isinstance(note.get("segmentation"), list):
                note["segmentation"] = [*map(scaled, note["segmentation"])]
        image = {"id": 1, "file_name": name, "width": size[0], "height": size[1]}
        content = {"images": [image], "categories": [{"id": 7, "name": "Båt"}], "annotations": annotations}
        (file := tmp_path / "labels.json").write_text(json.dumps(content, ensure_ascii=False), encoding)
        out, status = io.StringIO(), 0
        try:
            call_command("import_labels", file, stdout=out)
        except SystemExit as ending:
            status = ending.code
        return status, out.getvalue()

    return run


@pytest.mark.parametrize(
    "name", ["a.jpg", "A.JPG", "train/a.jpg", "C:\\scans\\a.png", "1f2e3d4c-a.jpg", "a_jpg.rf.0123abcd.jpg"]
)
def test_pictures_are_found_by_the_names_that_tools_write(run, name):
    assert run(BOX, name=name)[0] == 0
    region = Region.objects.get()
    assert (region.picture.name, region.box, region.source) == ("a.jpg", (0.1, 0.2, 0.5, 0.25), "curator")
    assert Completion.objects.get().picture == region.picture


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_second_run_adds_nothing_whatever_the_encoding(run, encoding):
    run(BOX)
    assert run(BOX, encoding=encoding) == (0, "0 labels added to 1 pictures; 1 were there already.\n")
    assert Pattern.objects.get().name == "Båt"


def test_polygons_keep_their_outline_and_run_lengths_their_box(run):
    pieces = [[0.5, 0.5, 0.9, 0.5, 0.9, 1.1], [0.3, 0.5, 0.35, 0.5, 0.35, 0.6]]
    run({"segmentation": pieces}, BOX | {"segmentation": {"counts": "3b1", "size": [9, 9]}, "iscrowd": 1})
    polygon, mask = (region.shape for region in Region.objects.order_by("pk"))
    assert polygon == Shape((0.3, 0.5, 0.6, 0.5), ((0.5, 0.5), (0.9, 0.5), (0.9, 1)))
    assert mask == Shape((0.1, 0.2, 0.5, 0.25))


def test_a_bad_annotation_is_named_and_leaves_the_picture_incomplete(run):
    status, report = run(BOX, {"bbox": [2, 2, 0.1, 0.1]})
    assert status == 3
    assert "a.jpg: an annotation was left out. A region must have an area" in report
    assert Region.objects.count() == 1
    assert not Completion.objects.exists()


def test_unknown_ambiguous_and_turned_pictures_are_named(run, scans):
    scans.add("north/d.jpg", "south/d.jpg").store()
    for options, reason in [
        ({"name": "z.jpg"}, "z.jpg: no picture"),
        ({"name": "d.jpg"}, "north/d.jpg, south/d.jpg"),
        ({"size": (100, 900)}, "100 × 900"),
    ]:
        status, report = run(BOX, **options)
        assert status == 3
        assert reason in report
    run(BOX, name="export/South/d.jpg")
    assert Region.objects.get().picture.path == "south/d.jpg"


@pytest.mark.parametrize(
    ("content", "message"), [("<a/>", "not JSON"), ("[]", "top level"), ("{}", "images")]
)
def test_other_files_are_refused(home, tmp_path, content, message):
    (file := tmp_path / "labels.json").write_text(content)
    with pytest.raises(CommandError, match=message):
        call_command("import_labels", file)


def test_an_export_comes_back_the_same_and_partly_labelled_pictures_stay_so(pictures, tmp_path):
    boat, sea = Pattern.named("boat"), Pattern.named("sea")
    labelling.add(pictures[0], boat, Shape.of_outline([(0, 0), (0.5, 0.25), (0.25, 1)]), None)
    labelling.add(pictures[0], sea, WHOLE, None)
    labelling.add(pictures[1], boat, Shape.of_box(0.25, 0.5, 0.5, 0.25), None)
    labelling.set_complete(pictures[2], [boat], True, None)

    def state():
        regions = {(region.picture_id, region.pattern.name, region.shape) for region in Region.objects.all()}
        return regions, list(Completion.objects.values_list("picture", "pattern__name"))

    before = state()
    call_command("export_labels", file := tmp_path / "labels.json")
    Pattern.objects.all().delete()
    assert not coco.import_labels(file.read_bytes()).skipped
    assert state() == before
