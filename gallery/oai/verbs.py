"""The answers to the six verbs."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from django.conf import settings
from django.db.models import Min, Q
from django.urls import reverse
from django.utils import timezone

from gallery.markup import element, timestamp
from gallery.models import Category, Publication, Site
from gallery.oai.arguments import Arguments, Place, Refusal, period_of
from gallery.oai.dublin_core import public_records, set_spec
from gallery.openweb.facts import public_term_ids
from gallery.trees import tree_of

PREFIX = "oai_dc"
DC_NAMESPACE = "http://www.openarchives.org/OAI/2.0/oai_dc/"
DC_SCHEMA = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
DC_ATTRIBUTES = {
    "xmlns:oai_dc": DC_NAMESPACE,
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
    "xsi:schemaLocation": f"{DC_NAMESPACE} {DC_SCHEMA}",
}
PAGE_SIZE = 500


@dataclass(frozen=True)
class Repository:
    origin: str

    @property
    def base_url(self) -> str:
        return self.origin + reverse("oai")

    def answer(self, arguments: Arguments) -> Element:
        verbs = {
            "Identify": self._identify,
            "ListMetadataFormats": self._formats,
            "ListSets": self._sets,
            "GetRecord": self._record,
            "ListIdentifiers": self._list,
            "ListRecords": self._list,
        }
        return element(arguments["verb"], verbs[arguments["verb"]](arguments))

    def _identify(self, arguments: Arguments) -> list[Element]:
        site, earliest = Site.get(), Publication.objects.aggregate(first=Min("changed_at"))["first"]
        facts = {
            "repositoryName": site.title,
            "baseURL": self.base_url,
            "protocolVersion": "2.0",
            # The protocol demands an address, and this one is the convention for any site.
            "adminEmail": site.contact_email or f"webmaster@{_domain()}",
            "earliestDatestamp": timestamp(earliest or timezone.now()),
            "deletedRecord": "persistent",
            "granularity": "YYYY-MM-DDThh:mm:ssZ",
        }
        return [element(*fact) for fact in facts.items()]

    def _formats(self, arguments: Arguments) -> list[Element]:
        if "identifier" in arguments:
            _named(arguments["identifier"])
        facts = {"metadataPrefix": PREFIX, "schema": DC_SCHEMA, "metadataNamespace": DC_NAMESPACE}
        return [element("metadataFormat", [element(*fact) for fact in facts.items()])]

    def _sets(self, arguments: Arguments) -> list[Element]:
        place, tree, shown = Place.of(arguments), tree_of(Category), public_term_ids("category")
        if not (ids := [pk for pk in shown if pk > place.after_id][: PAGE_SIZE + 1]):
            if place.cursor:
                raise Refusal("badResumptionToken", "The sets have changed. Ask for them afresh.")
            raise Refusal("noSetHierarchy", "No public item is in a category.")
        sets = [
            element(
                "set",
                [element("setSpec", set_spec(tree.lineage(pk))), element("setName", tree.nodes[pk].name)],
            )
            for pk in ids[:PAGE_SIZE]
        ]
        return sets + _resumption(place, ids, place.size or len(shown))

    def _record(self, arguments: Arguments) -> list[Element]:
        entry = _named(arguments["identifier"])
        _require_format(arguments)
        return self._records([entry])

    def _list(self, arguments: Arguments) -> list[Element]:
        place = Place.of(arguments)
        chosen = Publication.objects.filter(_selection(place.arguments))
        entries = list(chosen.filter(pk__gt=place.after_id).order_by("pk")[: PAGE_SIZE + 1])
        if not entries:
            if "set" in arguments and not public_term_ids("category"):
                raise Refusal("noSetHierarchy", "No public item is in a category.")
            raise Refusal("noRecordsMatch", "No record matches these arguments.")
        page = entries[:PAGE_SIZE]
        if arguments["verb"] == "ListRecords":
            listed = self._records(page)
        else:
            listed = [_header(entry, entry.is_withdrawn) for entry in page]
        return listed + _resumption(place, [entry.pk for entry in entries], place.size or chosen.count())

    def _records(self, entries: Sequence[Publication]) -> list[Element]:
        """The items are read afresh, so one that was hidden a moment ago is already given as deleted."""
        item_ids = [entry.item_id for entry in entries if not entry.is_withdrawn]
        public = {record.slug: record for record in public_records(item_ids, self.origin)}
        records = []
        for entry in entries:
            parts = [_header(entry, entry.slug not in public)]
            if record := public.get(entry.slug):
                terms = [element(f"dc:{name}", text) for name, text in record.elements]
                parts.append(element("metadata", [element("oai_dc:dc", terms, DC_ATTRIBUTES)]))
            records.append(element("record", parts))
        return records


def _domain() -> str:
    """Not the request's host, since an identifier must be the same by whatever name the portal is reached."""
    return urlsplit(settings.PUBLIC_URL).hostname or "likeness.localhost"


def _named(identifier: str) -> Publication:
    prefix, _, slug = identifier.rpartition(":")
    if prefix == f"oai:{_domain()}" and (entry := Publication.objects.filter(slug=slug).first()):
        return entry
    raise Refusal("idDoesNotExist", "No record has this identifier.")


def _require_format(arguments: Arguments) -> None:
    if arguments["metadataPrefix"] != PREFIX:
        raise Refusal("cannotDisseminateFormat", f"The only format is {PREFIX}.")


def _selection(arguments: Arguments) -> Q:
    (start, end), wanted = period_of(arguments), Q()
    _require_format(arguments)
    if start:
        wanted &= Q(changed_at__gte=start)
    if end:
        wanted &= Q(changed_at__lte=end)
    if spec := arguments.get("set"):
        wanted &= Q(set_spec=spec) | Q(set_spec__startswith=f"{spec}:")
    return wanted


def _header(entry: Publication, is_deleted: bool) -> Element:
    facts = {
        "identifier": f"oai:{_domain()}:{entry.slug}",
        "datestamp": timestamp(entry.changed_at),
        "setSpec": entry.set_spec,
    }
    parts = [element(name, text) for name, text in facts.items() if text]
    return element("header", parts, {"status": "deleted"} if is_deleted else {})


def _resumption(place: Place, ids: Sequence[int], size: int) -> list[Element]:
    """`ids` are this page's and any next one. The last of several pages has an empty token."""
    has_more = len(ids) > PAGE_SIZE
    if not has_more and not place.cursor:
        return []
    size = max(size, place.cursor + len(ids))
    token = Place(place.arguments, ids[-2], place.cursor + PAGE_SIZE, size).token if has_more else ""
    return [element("resumptionToken", token, {"completeListSize": str(size), "cursor": str(place.cursor)})]
