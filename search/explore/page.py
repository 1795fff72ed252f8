"""The controls around the stage. Each is a link, so the address holds all of the state."""

from dataclasses import replace

import numpy as np
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gallery.browse.links import Address, Link
from gallery.text import filing_key
from search.explore.arrangements import ARRANGEMENTS, Trait
from search.explore.exhibits import is_search
from search.explore.scenes import Scene, scene_of
from search.explore.sheets import COLUMNS, SLOT_SIZES
from search.explore.vocabulary import Keyword, vocabulary_of
from search.explore.wishes import OWN_PARAMETERS, VIEW_TITLES, View, Wish
from search.pages import controls
from search.pages.controls import Chip

HINTS = {
    View.MAP: gettext_lazy("Like lies beside like. Zoom in to see more."),
    View.SPIRAL: gettext_lazy("Choose a work to gather its like around it."),
    View.FORCES: gettext_lazy("Similar works pull on each other. Try dragging one."),
    View.WALL: gettext_lazy("Drag to walk along the wall."),
    View.CYLINDER: gettext_lazy("Drag to turn the cylinder."),
    View.SPHERE: gettext_lazy("Drag to turn the sphere."),
}


def page_context(request: HttpRequest, wish: Wish) -> dict[str, object]:
    """Raises Refusal."""
    scene, given = scene_of(wish), Address.of(request)
    # Where the visitor has moved to means nothing in another view, and a new search shows all of its hits.
    address = replace(given, parameters={key: v for key, v in given.parameters.items() if key != "at"})
    asked = {key: values for key, values in address.parameters.items() if key not in OWN_PARAMETERS}
    arrangements = [
        Link(each.title, address.changed({"arrange": each.name}), each == wish.arrangement)
        for each in ARRANGEMENTS
    ]
    results = scene.choice.results
    return {
        "section": "explore",
        "wish": wish,
        "scene": scene,
        "is_search": is_search(wish.query),
        **_counts(wish, scene),
        "hint": HINTS[wish.view],
        "view_title": VIEW_TITLES[wish.view],
        "views": [(view, _view_link(view, wish, address)) for view in View],
        "arrangements": arrangements[: len(Trait)],
        "pairs": arrangements[len(Trait) :],
        "scopes": [
            Link(_("Among all"), address.changed({"only": None}), not wish.is_gathered),
            Link(_("By themselves"), address.changed({"only": 1}), wish.is_gathered),
        ],
        "chips": _chips(wish, scene, address),
        "keywords": _keyword_links(wish, scene, address),
        "pager": results and controls.pager_of(scene.choice.query, results, address),
        "results_url": Address(reverse("search"), asked).changed({}),
        "fields_besides_words": address.fields_besides("q", "centre"),
        "data": _for_renderer(wish, asked) | scene.details,
    }


def _for_renderer(wish: Wish, asked: dict[str, list[str]]) -> dict[str, object]:
    sheets = {size: reverse("explore-sheet", args=[size]) for size in SLOT_SIZES}
    urls = {name: reverse(f"explore-{name}") for name in ("tiles", "names", "tally")}
    return {
        "view": wish.view,
        "arrangement": wish.arrangement.name,
        "search": urlencode(asked, doseq=True) if is_search(wish.query) else "",
        "isGathered": wish.is_gathered,
        "sheets": {"columns": COLUMNS, "urls": sheets},
        "urls": urls | {"search": reverse("search")},
    }


def _counts(wish: Wish, scene: Scene) -> dict[str, int]:
    results, field = scene.choice.results, scene.exhibit.field
    if wish.view is View.MAP:
        found = total = int(np.count_nonzero(scene.exhibit.lit))
    else:
        found = len(scene.works)
        total = int(results.firm.sum()) if results else 0 if wish.centre else len(field)
    return {
        "found": found,
        "total": total,
        "is_vacant": not (len(field) if wish.view is View.MAP else found),
        "is_weak": bool(found and results and not results.firm.any()),
    }


def _view_link(view: View, wish: Wish, address: Address) -> Link:
    changes = {"view": None, "centre": None} if view is View.MAP else {"view": view}
    return Link(VIEW_TITLES[view], address.changed(changes), view is wish.view)


def _chips(wish: Wish, scene: Scene, address: Address) -> list[Chip]:
    """The parts of the search. Those that /search shows as pictures are only named here."""
    query = wish.query
    chips = [chip for chip in controls.filter_chips(query, address) if chip.label != query.q]
    if query.q:
        chips.insert(0, Chip(_("Words"), query.q, address.changed({"q": None})))
    if query.like or query.unlike or query.example:
        without = address.changed(dict.fromkeys(("like", "unlike", "example", "box", "by")))
        chips.append(Chip(_("Like"), _("your examples"), without))
    chips += [Chip(_("Colour"), colour, address.removing("colour", colour)) for colour in query.colour]
    if query.layout:
        chips.append(Chip(_("Layout"), _("your sketch"), address.changed({"layout": None})))
    if wish.centre and scene.works:
        chips.append(Chip(_("Around"), scene.works[0]["title"], address.changed({"centre": None})))
    return chips


def _keyword_links(wish: Wish, scene: Scene, address: Address) -> list[tuple[Keyword, Link]]:
    """From A to Z. A link's count is of the works that are lit, so a word with none can stand back."""
    vocabulary, exhibit = vocabulary_of(wish.collection), scene.exhibit
    chosen = {code for value in wish.query.filters[vocabulary.name] for code in vocabulary.facet.named(value)}
    lit = vocabulary.facet.counts(
        wish.collection.select(wish.collection.item_ids[exhibit.field.places[exhibit.lit]])
    )
    links = []
    for keyword in sorted(scene.keywords, key=lambda keyword: filing_key(keyword.label)):
        is_chosen = keyword.code in chosen
        url = address.changed({vocabulary.name: None if is_chosen else keyword.value})
        links.append(
            (keyword, Link(keyword.label, url, is_chosen, min(keyword.count, int(lit[keyword.code]))))
        )
    return links
