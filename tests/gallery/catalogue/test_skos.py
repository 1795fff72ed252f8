import pytest
import rdflib

from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.skos import read_concepts

PREFIXES = "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .\n"
ANIMALS = f"""{PREFIXES}
:a a s:Concept; s:prefLabel "Owls"@en-GB, "Eulen"@de; s:altLabel "Strigiformes"; s:broader :b .
:b a s:Concept; s:prefLabel "Birds"@en, "Vögel"@de .
:c a s:Concept; s:prefLabel "Tiere"@de; s:narrower :b; s:broader <urn:elsewhere> .
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        path = tmp_path / "vocabulary"
        path.write_text(text, encoding="utf-8-sig")
        return read_concepts(path, **options)

    return read


def tree(concepts):
    return [(concept.name, concept.parent) for concept in concepts]


@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "json-ld"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_every_syntax_gives_parents_first_with_all_labels(read, syntax):
    concepts = read(rdflib.Graph().parse(data=ANIMALS).serialize(format=syntax))
    assert tree(concepts) == [("Tiere", None), ("Birds", "urn:x:c"), ("Owls", "urn:x:b")]
    assert concepts[2].labels == (("Eulen", "de", True), ("Owls", "en-gb", True), ("Strigiformes", "", False))


def test_names_follow_the_preferred_language(read):
    assert [concept.name for concept in read(ANIMALS, language="de-AT")] == ["Tiere", "Vögel", "Eulen"]


def test_cycles_are_cut_and_of_several_parents_the_highest_is_kept(read):
    broader = {"a": ":c", "b": ":c", "c": ":b", "d": ":d", "e": ":d", "f": ":e, :d"}
    lines = [f':{name} s:prefLabel "{name}"; s:broader {parents} .' for name, parents in broader.items()]
    parents = {name: parent and parent[-1] for name, parent in tree(read(PREFIXES + "\n".join(lines)))}
    assert parents == {"a": "c", "b": "c", "c": None, "d": None, "e": "d", "f": "d"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,title\n1,Ship", "not valid"),
        (f"{PREFIXES}:a s:prefLabel", "not valid"),
        (PREFIXES, "no SKOS concepts"),
        ('{"@context": [{}, "context.json"], "@id": "urn:x:a"}', "nothing is fetched"),
        ('{"@context": {"@import": "context.json"}}', "nothing is fetched"),
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "labels.txt">]><r>&e;</r>', "XML entities"),
        ('<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><r>&b;</r>', "XML entities"),
    ],
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(CatalogueError, match=message):
        read(text)
