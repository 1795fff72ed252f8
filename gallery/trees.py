"""The hierarchies of categories and subjects, held in memory until they change."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gallery.changes import terms_stamp, until_changed
from gallery.models import Category, Subject
from gallery.text import filing_key


@dataclass(frozen=True, slots=True)
class Node:
    id: int
    parent_id: int | None
    name: str
    slug: str


class Tree:
    """Holds every term, also those that only hidden items use. Pages therefore go through the facets."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = {node.id: node for node in nodes}
        self._children: dict[int | None, list[Node]] = defaultdict(list)
        for node in sorted(self.nodes.values(), key=lambda node: filing_key(node.name)):
            self._children[node.parent_id].append(node)

    def children(self, term_id: int | None) -> list[Node]:
        """The terms directly under one, or under None the top ones, from A to Z."""
        return self._children.get(term_id, [])

    def lineage(self, term_id: int | None) -> list[Node]:
        """From the top down to the term itself."""
        line: list[Node] = []
        while term_id in self.nodes and (node := self.nodes[term_id]) not in line:
            line.append(node)
            term_id = node.parent_id
        return line[::-1]


@until_changed(stamp=terms_stamp)
def tree_of(kind: type[Category] | type[Subject]) -> Tree:
    return Tree(Node(*row) for row in kind.objects.values_list("pk", "parent_id", "name", "slug"))
