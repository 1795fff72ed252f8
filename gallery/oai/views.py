from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from gallery.addresses import origin_of
from gallery.markup import element, timestamp, xml_response
from gallery.oai.arguments import Arguments, Refusal, checked
from gallery.oai.ledger import once_level
from gallery.oai.verbs import Repository

NAMESPACE = "http://www.openarchives.org/OAI/2.0/"
ROOT_ATTRIBUTES = {
    "xmlns": NAMESPACE,
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": f"{NAMESPACE} {NAMESPACE}OAI-PMH.xsd",
}


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def oai(request: HttpRequest) -> HttpResponse:
    # Harvesters go on from the response's date, so it is taken before the ledger is looked at.
    return _respond(request, timezone.now())


@once_level
def _respond(request: HttpRequest, asked_at: datetime) -> HttpResponse:
    repository = Repository(origin_of(request))
    arguments: Arguments = {}
    try:
        arguments = checked(request.POST if request.method == "POST" else request.GET)
        answer = repository.answer(arguments)
    except Refusal as refusal:
        answer = element("error", str(refusal), {"code": refusal.code})
        if refusal.code == "badArgument":
            arguments = {}
    parts = [element("responseDate", timestamp(asked_at)), element("request", repository.base_url, arguments)]
    return xml_response(element("OAI-PMH", [*parts, answer], ROOT_ATTRIBUTES))
