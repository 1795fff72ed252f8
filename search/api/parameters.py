"""Describes a search's parameters as they stand in an address. `Query` alone defines them."""

from typing import Any

from search.query import Query

Schema = dict[str, Any]
IMAGE = {
    "type": "string",
    "format": "binary",
    "description": "A picture to search by. It is not stored.",
}


def in_address() -> list[Schema]:
    return [
        {"in": "query", "name": name, "description": schema["description"], "schema": schema}
        for name, schema in _schemas().items()
    ]


def in_form() -> Schema:
    schema = {"type": "object", "properties": {"image": IMAGE, **_schemas()}}
    return {"content": {"multipart/form-data": {"schema": schema}}}


def _schemas() -> dict[str, Schema]:
    whole = Query.model_json_schema()
    return {name: _as_written(field, whole["$defs"]) for name, field in whole["properties"].items()}


def _as_written(field: Schema, definitions: dict[str, Schema]) -> Schema:
    """An address has no null and no references, and numbers that belong together are one text."""
    kind = field.get("anyOf", [field])[0]
    if "$ref" in kind:
        kind = definitions[kind["$ref"].rpartition("/")[2]]
    if "prefixItems" in kind:
        kind = field = {"type": "string", "description": field["description"]}
    schema = {key: value for key, value in (kind | field).items() if key not in ("anyOf", "$ref", "title")}
    if not schema.get("default"):
        schema.pop("default", None)
    return {"description": ""} | schema
