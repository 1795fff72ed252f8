import csv
import io
from xml.etree import ElementTree

import pytest
from django.core.management import CommandError, call_command

from gallery import imaging
from gallery.models import Item
from search.evaluation.vectors import TIMED_PICTURES
from search.models import Description
from tests.search.asking import describe, found
from tests.search.evaluation.made import TINTS, add_tints, tinted

pytestmark = pytest.mark.usefixtures("no_models")
LOOSE = [(f"{tint[0]} {number}", tint) for tint in TINTS for number in range(2)]


def evaluate(*arguments, methods="colour-moments", errors=None):
    out = io.StringIO()
    call_command(
        "evaluate", *map(str, arguments), "--methods", methods, stdout=out, stderr=errors or io.StringIO()
    )
    return out.getvalue()


def precisions(path):
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    return {row["Method"]: float(row["mAP"]) for row in rows}


@pytest.fixture
def decodings(monkeypatch):
    calls, decode = [], imaging.decode
    monkeypatch.setattr(imaging, "decode", lambda *a, **k: calls.append(a) or decode(*a, **k))
    return calls


@pytest.fixture
def loose(scans):
    """A folder with no subfolders."""
    for seed, (stem, tint) in enumerate(LOOSE):
        scans.add(f"{stem}.png", image=tinted(tint, seed))
    return scans.folder


def test_subfolders_are_classes_and_each_picture_is_decoded_once(scans, tmp_path, decodings):
    out = tmp_path / "new" / "out"
    printed = evaluate(add_tints(scans).folder, "--output", out, methods="colour,colour-moments,wavelet")
    scores = precisions(out / "by-method.csv")
    assert "12 of 12 pictures, in 3 classes" in printed
    assert scores["colour"] == 1
    assert scores["colour-moments"] > 0.7 > scores["wavelet"]
    assert len(decodings) == 12
    assert not Item.objects.exists()
    lines = {plot.stem: len(ElementTree.parse(plot).findall(".//{*}polyline")) for plot in out.glob("*.svg")}
    assert lines == {"best": 3, "default": 1, "colour": 1, "texture": 1}


@pytest.mark.parametrize(
    ("header", "row", "encoding"),
    [
        ("id,class\n", "{stem},{tint}\n", "utf-8"),
        ("", "{stem}.png,{tint}\r\n", "utf-8-sig"),
        ("Klass;Fil;\n", "{tint}é; {stem}.PNG ;\n\n", "cp1252"),
        ("file\tlabel\n", "C:\\scans\\{stem}.png\t{tint}\r\n", "utf-16"),
    ],
)
def test_a_table_is_found_and_read_however_it_was_saved(loose, header, row, encoding):
    rows = [row.format(stem=stem, tint=tint.upper() if "0" in stem else tint) for stem, tint in LOOSE]
    (loose.parent / "classes.csv").write_bytes((header + "".join(rows)).encode(encoding))
    printed = evaluate(loose, methods="colour")
    assert "6 of 6 pictures, in 3 classes" in printed
    assert printed.splitlines()[-1].split()[:2] == ["colour", "1.000"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("r 0,red,1887\n", "needs two columns"),
        ("x,red\ny,blue\n", "names none of the pictures"),
        ("r 0,red\nr 1,red\nr 0,blue\n", "Line 3 gives r 0 a second class"),
    ],
)
def test_a_table_that_cannot_serve_is_explained(loose, tmp_path, table, message):
    (tmp_path / "labels.csv").write_text(table)
    with pytest.raises(CommandError, match=message):
        evaluate(loose, "--classes", tmp_path / "labels.csv")


def test_a_folder_without_classes_is_explained(loose):
    with pytest.raises(CommandError, match="Sort them into subfolders"):
        evaluate(loose)
    with pytest.raises(CommandError, match="does not exist"):
        evaluate(loose / "nowhere")


def test_what_is_skipped_is_named_and_the_rest_is_compared(loose, tmp_path):
    (loose / "torn.png").write_text("no picture")
    rows = [*LOOSE, ("torn", "red"), ("lost", "red")]
    (loose / "classes.csv").write_text("".join(f"{stem},{tint}\n" for stem, tint in rows))
    with pytest.raises(SystemExit, match="3"):
        evaluate(loose, "--output", tmp_path, methods="colour,dino", errors=(errors := io.StringIO()))
    assert all(name in errors.getvalue() for name in ("torn.png", "“lost”", "dinov2-small is missing"))
    assert precisions(tmp_path / "by-method.csv") == {"colour": 1}


def test_a_class_is_never_a_formula(loose, tmp_path):
    (loose / "classes.csv").write_text("".join(f"{stem},={tint}()\n" for stem, tint in LOOSE))
    evaluate(loose, "--output", tmp_path)
    assert "\n'=red()," in (tmp_path / "by-class.csv").read_text(encoding="utf-8-sig")


def test_the_portal_is_scored_as_it_searches_from_stored_descriptions(scans, tmp_path, decodings):
    for number in range(9):
        scans.add(f"class{number % 3}/{number}.png")
    scans.store()
    describe()
    categories = dict(Item.objects.values_list("slug", "category"))
    searched = []
    for slug, category in categories.items():
        ranking = found(like=slug, by="colour")
        places = [place for place, other in enumerate(ranking, 1) if categories[other] == category]
        searched.append((1 / places[0] + 2 / places[1]) / 2)
    stored = list(Description.objects.values_list())
    decodings.clear()

    evaluate("--output", tmp_path, methods="colour")
    assert precisions(tmp_path / "by-method.csv")["colour"] == pytest.approx(sum(searched) / 9, abs=6e-4)
    assert len(decodings) == TIMED_PICTURES
    evaluate(methods="colour-moments")
    assert list(Description.objects.values_list()) == stored
