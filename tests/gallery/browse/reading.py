"""Reads a public page as a visitor does."""

import re
from html import unescape

from gallery.models import Item


def text_of(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def titles(response):
    """The names under the pictures: of works, and of terms that have a cover."""
    return [unescape(title) for title in re.findall(r'class="card-title"[^>]*>([^<]*)', response.text)]


def link(response, label):
    """The address of the first link with this text or accessible name, or None."""
    for attributes, content in re.findall(r"<a (.*?)>(.*?)</a>", response.text, re.DOTALL):
        text = " ".join(re.sub(r"<[^>]*>", " ", content).split())
        address = re.search(r'href="([^"]*)"', attributes)
        if address and (unescape(text) == label or f'aria-label="{label}"' in unescape(attributes)):
            return unescape(address[1])
    return None


def item(title):
    return Item.objects.get(title=title)


def change(title, /, **fields):
    assert Item.objects.filter(title=title).update(**fields) == 1


def stock(scans):
    """A small museum. All that concerns its one private work holds the word "secret"."""
    columns = ("file", "title", "creator", "date", "subjects", "medium", "visibility")
    works = [
        ("Paintings/Marine/c.png", "Storm at sea", "Anna Boberg", "1905", "Nature > Sea", "Oil", "public"),
        ("Paintings/Marine/b.png", "Calm sea", "Carl Hill", "1877", "Nature > Sea", "Oil", "public"),
        ("Paintings/a.png", "Äppelträd", "Carl Hill", "1872", "Nature > Trees", "Chalk & ink", "public"),
        ("Prints/d.png", "Harbour", "Anna Boberg", "1650", "Towns", "Etching", "public"),
        ("", "Letter", "Carl Hill", "", "Letters", "", "public"),
        ("Secret/e.png", "Secret sea", "Mary Secret", "1420", "Nature > Secrets", "Secret wax", "private"),
    ]
    scans.describe(*(dict(zip(columns, work, strict=True)) for work in works)).store()
