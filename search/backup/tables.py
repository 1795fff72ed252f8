"""Rows in a form that suits both databases: numbers, bytes and text, packed with MessagePack."""

from collections.abc import Iterator
from typing import Any

import msgpack
from django.apps.registry import Apps
from django.db import connection, models
from django.db.models.functions import Cast

from gallery.database import is_postgresql

PART_BYTES = 4 << 20
ROWS_PER_FETCH = 200
PLAIN = (
    *(models.IntegerField, models.FloatField, models.BooleanField, models.BinaryField),
    *(models.CharField, models.TextField, models.JSONField),
)
"""Fields whose packed values go into the database as they are. Those of other fields are packed as text."""


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.model, self.name = model, model._meta.db_table
        self.fields = {
            str(field.column): field for field in model._meta.local_concrete_fields if not field.generated
        }

    def parts(self) -> Iterator[tuple[bytes, int]]:
        """Runs of packed rows, each with their number."""
        selected = [
            Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self.fields.values()
        ]
        rows = self.model._base_manager.order_by("pk").values_list(*selected)
        pack, part, count = msgpack.Packer(default=str).pack, bytearray(), 0
        for row in rows.iterator(ROWS_PER_FETCH):
            part += pack(row)
            count += 1
            if len(part) >= PART_BYTES:
                yield bytes(part), count
                part, count = bytearray(), 0
        if count:
            yield bytes(part), count

    def load(self, columns: list[str], part: bytes) -> int:
        """Add the rows, and tell how many there were."""
        unpacker = msgpack.Unpacker(max_buffer_size=len(part))
        unpacker.feed(part)
        rows: list[list[Any]] = list(unpacker)
        for place, field in enumerate(self.fields[column] for column in columns):
            if not isinstance(getattr(field, "target_field", field), PLAIN):
                for row in rows:
                    row[place] = field.get_db_prep_save(field.to_python(row[place]), connection)
        quote = connection.ops.quote_name
        target = f"{quote(self.name)} ({', '.join(map(quote, columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if is_postgresql():
                with cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)
        return len(rows)


def tables_of(apps: Apps) -> dict[str, Table]:
    """Every table that has a model, so that none is forgotten."""
    found = apps.get_models(include_auto_created=True)
    tables = (Table(model) for model in found if model._meta.managed and not model._meta.proxy)
    return {table.name: table for table in tables}
