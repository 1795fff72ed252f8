"""The API's documentation page, rendered from its OpenAPI description."""

import re
from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from search.api.parameters import Schema
from search.api.site import api

WITH_TOKEN = '-H "Authorization: Bearer $TOKEN"'
EXAMPLES = {
    "search": ["curl '{api}/search?q=ship+in+a+storm&from=1800&limit=5'"],
    "search-by-picture": ["curl -F image=@photo.jpg -F by=same-work {api}/search"],
    "read-item": ["curl {api}/items/ID"],
    "edit-item": [
        f"curl -X PATCH {WITH_TOKEN}",
        """--json '{"title": "The quay", "visibility": "public"}'""",
        "{api}/items/ID",
    ],
    "bin-item": [f"curl -X DELETE {WITH_TOKEN}", "{api}/items/ID"],
    "upload": [
        f"curl {WITH_TOKEN}",
        """-F file=@scan.tif --form-string 'record={"title": "The quay"}'""",
        "{api}/items",
    ],
    "add-picture": [f"curl {WITH_TOKEN}", "-F file=@back.tif {api}/items/ID/pictures"],
}


@dataclass(frozen=True)
class Entry:
    """A parameter, a field or a status."""

    name: str
    kind: str
    meaning: str
    is_required: bool = False


@dataclass(frozen=True)
class Operation:
    id: str
    method: str
    path: str
    summary: str
    paragraphs: list[str]
    needs_token: bool
    inputs: list[Entry]
    statuses: list[Entry]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    introduction, operations, shapes = _reference()
    root = request.build_absolute_uri("/api")
    context = {
        "introduction": introduction,
        "operations": [
            (one, " \\\n  ".join(EXAMPLES.get(one.id, [])).replace("{api}", root)) for one in operations
        ],
        "shapes": shapes,
    }
    return render(request, "api/reference.html", context)


@cache
def _reference() -> tuple[list[str], list[Operation], list[tuple[str, str, list[Entry]]]]:
    description = api.get_openapi_schema()
    schemas = description["components"]["schemas"]
    operations, listed = [], set[tuple[str, str]]()
    for path, methods in description["paths"].items():
        for method, details in methods.items():
            # What an earlier operation of the same path has listed, its description refers to.
            inputs = [
                entry
                for entry in _inputs(details, schemas)
                if entry.is_required or (path, entry.name) not in listed
            ]
            listed |= {(path, entry.name) for entry in inputs}
            operations.append(_operation(path, method, details, inputs, schemas))
    shapes = [
        (name, _marked_up(schema["description"]), _fields(schema, schemas))
        for name, schema in sorted(schemas.items())
        if "properties" in schema
    ]
    return _paragraphs(description["info"]["description"]), operations, shapes


def _operation(path: str, method: str, details: Schema, inputs: list[Entry], schemas: Schema) -> Operation:
    statuses = [
        Entry(str(status), _kind(_content(response), schemas), _marked_up(response["description"]))
        for status, response in sorted(details["responses"].items())
    ]
    return Operation(
        id=details["operationId"],
        method=method.upper(),
        path=path,
        summary=details["summary"],
        paragraphs=_paragraphs(details["description"]),
        needs_token={} not in details["security"],
        inputs=inputs,
        statuses=statuses,
    )


def _inputs(details: Schema, schemas: Schema) -> list[Entry]:
    entries = [
        Entry(
            one["name"],
            _kind(one["schema"], schemas),
            _meaning(one["schema"], schemas),
            one.get("required", False),
        )
        for one in details["parameters"]
    ]
    body = _content(details.get("requestBody", {}))
    if "$ref" in body:
        return [*entries, Entry("", _kind(body, schemas), _meaning(_named(body, schemas)[1], schemas), True)]
    return entries + _fields(body, schemas, marks_required=True)


def _fields(schema: Schema, schemas: Schema, *, marks_required: bool = False) -> list[Entry]:
    required = schema.get("required", []) if marks_required else []
    return [
        Entry(name, _kind(field, schemas), _meaning(field, schemas), name in required)
        for name, field in schema.get("properties", {}).items()
    ]


def _content(message: Schema) -> Schema:
    return next((media["schema"] for media in message.get("content", {}).values()), {})


def _named(reference: Schema, schemas: Schema) -> tuple[str, Schema]:
    name = reference["$ref"].rpartition("/")[2]
    return name, schemas[name]


def _kind(schema: Schema, schemas: Schema) -> str:
    """In JSON's own terms, and with a link where it has a shape of its own."""
    match schema:
        case {"$ref": _}:
            name, target = _named(schema, schemas)
            return format_html('<a href="#shape-{0}">{0}</a>', name) if "properties" in target else "string"
        case {"anyOf": kinds}:
            return format_html_join(" or ", "{}", ((_kind(kind, schemas),) for kind in kinds))
        case {"contentSchema": content}:
            return _kind(content, schemas)
        case {"prefixItems": numbers}:
            return f"{len(numbers)} numbers"
        case {"items": {"type": "string"}}:
            return "list of strings"
        case {"items": item}:
            return format_html("list of {}", _kind(item, schemas))
        case {"format": "binary"}:
            return "file"
        case _:
            return str(schema.get("format") or schema.get("type", ""))


def _meaning(schema: Schema, schemas: Schema) -> str:
    sentences = [schema.get("description", "")]
    if choices := (_named(schema, schemas)[1] if "$ref" in schema else schema).get("enum"):
        sentences.append(f"One of {', '.join(f'`{choice}`' for choice in choices)}.")
    if "default" in schema and schema["default"] is not None:
        sentences.append(f"By default `{schema['default']}`.")
    return _marked_up(" ".join(sentences))


def _paragraphs(text: str) -> list[str]:
    return [_marked_up(paragraph) for paragraph in re.split(r"\n\s*\n", text)]


def _marked_up(text: str) -> str:
    """The descriptions are Markdown, of which they use only code."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
