"""Read a SKOS vocabulary as a tree of concepts."""

import codecs
import json
import re
from collections import defaultdict, deque
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.rows import read_bytes
from gallery.catalogue.text import one_line

if TYPE_CHECKING:
    from rdflib import Graph
    from rdflib.term import Node

MAX_BYTES = 100_000_000


class Label(NamedTuple):
    text: str
    language: str
    preferred: bool


@dataclass(frozen=True)
class Concept:
    uri: str
    name: str
    parent: str | None
    labels: tuple[Label, ...]


def read_concepts(path: Path, language: str = "en") -> list[Concept]:
    """The concepts of a Turtle, N-Triples, RDF/XML or JSON-LD file, parents before their children.

    Names are in `language` where there is a choice. A concept with several broader ones goes under that
    nearest the top. Nothing is fetched from the network or from other files.
    """
    from rdflib import RDF, SKOS

    graph = _parse(path)
    links = {*graph.subject_objects(SKOS.broader), *((b, a) for a, b in graph.subject_objects(SKOS.narrower))}
    nodes = {*graph.subjects(RDF.type, SKOS.Concept), *(node for link in links for node in link)}
    nodes.update(graph.subjects(SKOS.inScheme), graph.subjects(SKOS.topConceptOf))
    nodes.update(graph.objects(None, SKOS.hasTopConcept))
    nodes.difference_update(graph.subjects(RDF.type, SKOS.Collection))
    labels = {str(node): found for node in nodes if (found := _labels(graph, node))}
    if not labels:
        raise CatalogueError(_("The file has no SKOS concepts with labels. Each needs a skos:prefLabel."))
    named = {
        (str(child), str(parent)) for child, parent in links if {str(child), str(parent)} <= labels.keys()
    }
    return [
        Concept(uri, _name(labels[uri], language), parent, labels[uri])
        for uri, parent in _tree(sorted(labels), named).items()
    ]


def _parse(path: Path) -> "Graph":
    from rdflib import Graph

    data = read_bytes(path, MAX_BYTES).removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        if re.match(rb"\{|\[\s*\{", data):
            syntax, data = "json-ld", _self_contained_json(data)
        elif re.match(rb"<[?!]|<[\w:]+\s+xml", data):
            syntax = "xml"
            _check_entities(data)
        else:
            syntax = "turtle"
        # A fixed base keeps relative addresses the same wherever the file lies.
        return Graph().parse(data=data, format=syntax, publicID="https://vocabulary.invalid/")
    except CatalogueError:
        raise
    except Exception as error:  # rdflib's parsers share no exception class.
        cause = one_line(str(error))[:200]
        raise CatalogueError(
            _("The file is not valid Turtle, RDF/XML or JSON-LD: {cause}").format(cause=cause)
        ) from error


def _self_contained_json(data: bytes) -> bytes:
    def check(entry: dict[str, object]) -> dict[str, object]:
        pending = [entry.get("@context"), entry.get("@import")]
        for context in pending:
            if isinstance(context, list):
                pending += context
            elif isinstance(context, str):
                raise CatalogueError(
                    _(
                        "The file needs the JSON-LD context {context}, and nothing is fetched. "
                        "Paste the context into the file, or use the Turtle edition."
                    ).format(context=context)
                )
        return entry

    document = json.loads(data, object_hook=check)
    # Concepts in a named graph count like any others.
    if isinstance(document, dict) and "@graph" in document:
        document.pop("@id", None)
    return json.dumps(document).encode()


def _check_entities(data: bytes) -> None:
    """Allow only the short entities that abbreviate namespaces."""
    if re.search(rb"""<!ENTITY(?!\s+[\w.-]+\s+(["'])[^"'&%<]{0,300}\1\s*>)""", data):
        raise CatalogueError(_("The file declares external or nested XML entities. Write their text out."))


def _labels(graph: "Graph", node: "Node") -> tuple[Label, ...]:
    from rdflib import RDFS, SKOS, Literal, Namespace

    extended = Namespace("http://www.w3.org/2008/05/skos-xl#")
    found: dict[tuple[str, str], bool] = {}
    for kind in ("prefLabel", "altLabel", "hiddenLabel"):
        values = list(graph.objects(node, SKOS[kind] | extended[kind] / extended.literalForm))
        if kind == "prefLabel" and not values:
            values = list(graph.objects(node, RDFS.label))
        for value in values:
            if isinstance(value, Literal) and (text := one_line(value)):
                found.setdefault((text, (value.language or "").lower()), kind == "prefLabel")
    labels = (Label(text, language, preferred) for (text, language), preferred in found.items())
    return tuple(sorted(labels, key=lambda label: (not label.preferred, label.language, label.text)))


def _name(labels: tuple[Label, ...], language: str) -> str:
    wanted = language.lower()

    def suitability(label: Label) -> tuple[bool, ...]:
        base = label.language.partition("-")[0]
        return (
            label.preferred,
            label.language == wanted,
            base == wanted.partition("-")[0],
            not base,
            base == "en",
        )

    return max(labels, key=suitability).text


def _tree(uris: list[str], links: set[tuple[str, str]]) -> dict[str, str | None]:
    """One parent for each concept, breadth first. A cycle that hangs from nothing is cut open."""
    children: defaultdict[str, list[str]] = defaultdict(list)
    broader: dict[str, str] = {}
    for child, parent in sorted(links):
        if child != parent:
            children[parent].append(child)
            broader.setdefault(child, parent)
    parents: dict[str, str | None] = {}

    def grow(roots: list[str]) -> None:
        parents.update(dict.fromkeys(roots))
        queue = deque(roots)
        while queue:
            parent = queue.popleft()
            unplaced = [child for child in children[parent] if child not in parents]
            parents.update(dict.fromkeys(unplaced, parent))
            queue.extend(unplaced)

    grow([uri for uri in uris if uri not in broader])
    for uri in uris:
        if uri not in parents:
            climbed = set()
            while uri not in climbed:
                climbed.add(uri)
                uri = broader[uri]
            grow([uri])
    return parents
