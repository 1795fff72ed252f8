"""Links by which a visitor writes to the institution about one item."""

from urllib.parse import quote, urlencode, urlsplit

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from gallery.models import Item, Site


def reproduction_link(item: Item, url: str) -> str:
    """The page for enquiries, or else an e-mail. Empty if the site has neither."""
    prompt = _("I would like to use this picture as follows:")
    return _page(item, url, "reproduction") or _mail(item, url, _("Reproduction enquiry"), prompt)


def takedown_link(item: Item, url: str) -> str:
    """E-mail comes first, as the page for enquiries may be a shop."""
    prompt = _("I ask you to take this down, because:")
    return _mail(item, url, _("Takedown request"), prompt) or _page(item, url, "takedown")


def _page(item: Item, url: str, topic: str) -> str:
    if not (page := Site.get().enquiry_url):
        return ""
    parts = urlsplit(page)
    about = urlencode({"topic": topic, "item": item.identifier or item.slug, "url": url})
    return parts._replace(query=f"{parts.query}&{about}".removeprefix("&")).geturl()


def _mail(item: Item, url: str, topic: str, prompt: str) -> str:
    if not (address := Site.get().contact_email):
        return ""
    # Mail programs refuse a long link, and a line break in the subject could start another header.
    title, number = (Truncator(" ".join(text.split())).chars(80) for text in (str(item), item.identifier))
    work = f"{title} ({number})" if number and number != title else title
    fields = {"subject": f"{topic}: {work}", "body": f"{work}\r\n{url}\r\n\r\n{prompt}\r\n"}
    return f"mailto:{quote(address, safe='@')}?{urlencode(fields, quote_via=quote)}"
