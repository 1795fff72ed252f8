"""How to cite a work: one line, in the order of a museum's caption."""

from gallery.models import Item, Site


def citation_of(item: Item, url: str) -> str:
    """Such as "Anders Zorn. Midsummer Dance, 1897. Oil on canvas. Nationalmuseum, NM 1603. https://…".

    For many items, prefetch `attributions__creator` and select `first_picture`.
    """
    creators = "; ".join(
        f"{link.creator.name} ({link.role})" if link.role else link.creator.name
        for link in item.attributions.all()
    )
    work = _listed(str(item), item.date_text)
    holder = _listed(Site.get().title, item.identifier)
    credit = item.credit_line.partition("\n")[0]
    parts = (" ".join(part.split()) for part in (creators, work, item.medium, holder, credit))
    return " ".join([*(part if part[-1] in ".?!" else f"{part}." for part in parts if part), url])


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
