"""/api/items: reading for everyone, and uploading and editing with a token."""

from dataclasses import replace
from typing import Annotated

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Body, File, Form, Path, Router, UploadedFile
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer
from pydantic import Json

from gallery import history, recycling
from gallery.accounts.tokens import token_of
from gallery.curation.pages import curator
from gallery.curation.receiving import add_drafts, as_source_file, new_source
from gallery.curation.widgets import over_the_limit
from gallery.imaging import TooManyPixels, UnreadablePicture
from gallery.ingest import originals, pictures
from gallery.ingest.report import Outcome
from gallery.ingest.sources import SourceFile
from gallery.models import ApiToken, Batch
from search.api import answers, changes
from search.api.changes import Changes
from search.api.records import find, record_of
from search.api.replies import OPEN_TO_ALL, described, reply
from search.errors import Refusal, TooLarge

Id = Annotated[str, Path(description="The item's `id`, as a search gives it.")]
Upload = Annotated[UploadedFile, File(description="One picture, in any format that an import reads.")]

router = Router(tags=["Items"])


class Duplicate(Refusal):
    status = 409


class Token(HttpBearer):
    """Only a token authorises a write. A session does not, so no other site can make a browser send one."""

    def __init__(self, permission: str) -> None:
        super().__init__()
        self._permission = permission

    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        if found := token_of(request):
            _require(request, self._permission)
        return found


@router.api_operation(["HEAD"], "/items/{id}", include_in_schema=False, url_name="api-item")
@router.get(
    "/items/{id}",
    operation_id="read-item",
    url_name="api-item",
    summary="Read an item",
    **described(answers.Item, {200: "The item."}, 404, **OPEN_TO_ALL),
)
def read(request: HttpRequest, id: Id) -> HttpResponse:
    """Gives the record, its pictures and their labels, and its IIIF addresses."""
    return reply(record_of(request, find(request, id)))


@router.patch(
    "/items/{id}",
    operation_id="edit-item",
    summary="Edit an item",
    auth=Token("gallery.change_item"),
    **described(answers.Item, {200: "The item as it is now."}, 400, 403, 404, 413),
)
def edit(request: HttpRequest, id: Id, body: Body[Changes]) -> HttpResponse:
    """Changes fields and visibility, all or nothing.

    As in the admin, the edit goes into the item's history, and later imports leave those fields alone.
    """
    with transaction.atomic():
        changes.apply(request, find(request, id), body)
        return reply(record_of(request, find(request, id)))


@router.delete(
    "/items/{id}",
    operation_id="bin-item",
    summary="Move an item to the bin",
    auth=Token("gallery.delete_item"),
    **described(None, {204: "It is in the bin."}, 403, 404),
)
def move_to_bin(request: HttpRequest, id: Id) -> HttpResponse:
    """It leaves the site at once. A curator can restore it in the admin until the bin is emptied."""
    recycling.move_to_bin([find(request, id)], curator(request))
    return HttpResponse(status=204)


@router.post(
    "/items",
    operation_id="upload",
    summary="Upload a picture as a new item",
    auth=Token("gallery.add_item"),
    **described(
        answers.Item,
        {201: "The new item.", 200: "The record that was waiting for a file of this name, and has it now."},
        *(400, 403, 409, 413),
    ),
)
def upload(
    request: HttpRequest,
    file: Upload,
    record: Annotated[
        Json[Changes], Form(default_factory=dict, description="Its fields as JSON, as for an edit.")
    ],
) -> HttpResponse:
    """The item is a draft, unless `record` sets its `visibility`. Embedded captions fill its fields.

    Words from its record find it at once, and the picture itself once the worker has described it.
    """
    if record:
        _require(request, "gallery.change_item")
        changes.check(request, record)
    report = add_drafts(_batch_of(request), new_source(), [_within_limit(file)])
    if (item := report.last_item) is None or item.binned_at:
        reasons = "; ".join(remark.message for remark in report.remarks)
        refusal = TooLarge if report.has_oversized else Refusal if report.skipped else Duplicate
        raise refusal(_("The picture was not added: %s.") % reasons)
    if record:
        changes.apply(request, item, record)
    status = 201 if report.counts[Outcome.ADDED] else 200
    return reply(record_of(request, item), status, {"Location": reverse("api:api-item", args=[item.slug])})


@router.post(
    "/items/{id}/pictures",
    operation_id="add-picture",
    summary="Add a picture to an item",
    auth=Token("gallery.change_item"),
    **described(answers.Item, {201: "The item as it is now."}, 400, 403, 404, 409, 413),
)
def add_picture(request: HttpRequest, id: Id, file: Upload) -> HttpResponse:
    """It comes after the item's other pictures, and whoever may see the item sees it at once."""
    item = find(request, id)
    try:
        stored = originals.store(_within_limit(file), source_id=0)
    except UnreadablePicture as error:
        refusal = TooLarge if isinstance(error, TooManyPixels) else Refusal
        raise refusal(_("The picture was not added: %s.") % error) from error
    with history.editing(item, curator(request)):
        if item.pictures.current().filter(original=stored.original.sha256).exists():
            raise Duplicate(_("The item has this picture already."))
        pictures.attach(item, replace(stored, source_id=new_source().pk), pictures.next_position(item))
        item.refresh_first_picture()
    return reply(record_of(request, item), 201)


def _require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise AuthorizationError(message=_("The role of this token's user does not allow that."))


def _within_limit(file: UploadedFile) -> SourceFile:
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        raise TooLarge(_("The picture was not added: %s.") % over_the_limit())
    return as_source_file(file, str(file.name))


def _batch_of(request: HttpRequest) -> Batch:
    """A token's uploads of one day are one import, which a curator can review and publish together."""
    name = _("Uploads with the token “%(token)s”, %(day)s") % {
        "token": token_of(request),
        "day": timezone.localdate(),
    }
    user = curator(request)
    return Batch.objects.filter(name=name, user=user).first() or Batch.objects.create(name=name, user=user)
