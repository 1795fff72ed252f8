"""Columns and indexes that take whatever SQLite's do, and order it alike."""

from typing import Any

from django.db.backends.postgresql.schema import DatabaseSchemaEditor
from django.db.models import Field, Model

# SQLite enforces no lengths. jsonb would sort the keys, and with them the columns of a catalogue.
TEXT_TYPES = dict.fromkeys(["CharField", "SlugField", "JSONField"], "text")


class SchemaEditor(DatabaseSchemaEditor):
    def column_sql(self, *args: Any, **kwargs: Any) -> Any:
        """Text sorts by code point, whatever the locale of the server."""
        definition, params = super().column_sql(*args, **kwargs)
        if definition and definition.startswith("text"):
            definition = definition.replace("text", 'text COLLATE "C"', 1)
        return definition, params

    def _create_like_index_sql(self, model: type[Model], field: "Field[Any, Any]") -> None:
        """In that order, the plain index serves LIKE as well."""

    def _create_index_sql(self, model: type[Model], *, fields: Any = None, **options: Any) -> Any:
        """A B-tree refuses a value of more than 2.7 KB, and a radix tree does not."""
        field, *others = fields or [None]
        if field and not others and not field.is_relation and field.db_type(self.connection) == "text":
            options["using"] = " USING spgist"
        return super()._create_index_sql(model, fields=fields, **options)  # type: ignore[misc]
