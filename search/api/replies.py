"""How the API answers and refuses, and how its description says so."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from ninja import errors

from gallery.curation.full_disk import DISK_IS_FULL, is_full_disk
from search.api.answers import Answer, Error
from search.errors import Refusal

MEANINGS = {
    400: "A parameter, a value or the picture cannot be used.",
    401: "The token is missing where one is needed, or it is not valid.",
    403: "The role of the token's user does not allow this.",
    404: "There is no such item. A hidden one gets the same answer.",
    409: "The collection has this file already.",
    413: "The request is past a limit, which the message names.",
    503: "Too many searches are running. `Retry-After` says when to try again.",
}
OPEN_TO_ALL: dict[str, object] = {"security": [{}, {"Token": []}]}


def reply(answer: Answer, status: int = 200, headers: Mapping[str, str] | None = None) -> HttpResponse:
    content = answer.model_dump_json(by_alias=True, exclude_unset=True)
    return HttpResponse(content, "application/json", status, headers=dict(headers or {}))


def addresses(request: HttpRequest) -> Callable[[str], str]:
    origin = request.build_absolute_uri("/")[:-1]
    return lambda path: origin + path


def described(
    kind: type[Answer] | None, successes: dict[int, str], *refusals: int, **extra: object
) -> dict[str, Any]:
    """The arguments by which an operation tells its answers, and whatever else its description has."""
    meanings = successes | {status: MEANINGS[status] for status in sorted({401, *refusals})}
    return {
        "response": {status: kind if status in successes else Error for status in meanings},
        "openapi_extra": {
            "responses": {key: {"description": text} for key, text in meanings.items()},
            **extra,
        },
    }


def invalid(name: object, reason: str) -> Refusal:
    return Refusal(_("“%(name)s” is not valid: %(reason)s") % {"name": name, "reason": reason})


def refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    """Every refusal is {"error": …}. Anything unforeseen is left to Django, which logs it."""
    headers: dict[str, str] = {}
    match error:
        case Refusal():
            status, message, headers = error.status, str(error), error.headers
        case errors.ValidationError():
            problem = error.errors[0]
            # The first two steps name the part of the request and the view's argument.
            steps = problem["loc"][2:] or problem["loc"][-1:]
            status, message = 400, str(invalid(".".join(map(str, steps)), f"{problem['msg']}."))
        case errors.AuthenticationError():
            status, headers = 401, {"WWW-Authenticate": "Bearer"}
            message = _("This needs a token, sent as “Authorization: Bearer …”. Make one in the admin.")
        case errors.HttpError(__cause__=RequestDataTooBig() as cause) | (RequestDataTooBig() as cause):
            status, message = 413, str(cause)
        case errors.HttpError():
            status, message = (
                error.status_code,
                f"{error}: {error.__cause__}" if error.__cause__ else str(error),
            )
        case SuspiciousOperation() | MultiPartParserError() | BadRequest():
            status, message = 400, _("The request cannot be read: %s") % error
        case Exception() if is_full_disk(error):
            status, message = HTTPStatus.INSUFFICIENT_STORAGE, str(DISK_IS_FULL)
        case _:
            raise error
    return reply(Error(error=message), status, headers)
