"""The connection: writers take turns, and any text can be stored."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from django.db import Error, transaction
from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown

from gallery.database import IN_TURN, WAIT_SECONDS
from gallery.database.postgresql.schema import TEXT_TYPES, SchemaEditor

WRITES = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b", re.IGNORECASE)
SESSION_SETTINGS = {
    "jit": "off",
    # Room for the matches of a common word, which otherwise have to be checked again one by one.
    "work_mem": "32MB",
    # A machine that vanishes gives up its turn and its locks within 45 seconds, and not in two hours.
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
}


class TextDumper(StrDumperUnknown):
    def dump(self, text: str) -> Buffer | None:
        """PostgreSQL refuses NUL, even in a value that is only looked for."""
        return super().dump(text.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class Operations(operations.DatabaseOperations):
    compiler_module = "gallery.database.postgresql.compiler"

    def adapt_json_value(self, value: object, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = base.DatabaseWrapper.data_types | TEXT_TYPES
    ops_class = Operations
    SchemaEditorClass = SchemaEditor
    transaction_mode = IN_TURN.format(milliseconds=1000 * WAIT_SECONDS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._write_in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection:
        try:
            connection: psycopg.Connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError as error:
            cause = str(error).splitlines()[0]
            raise psycopg.OperationalError(
                f"the database in LIKENESS_DATABASE cannot be used ({cause})"
            ) from None
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            raise psycopg.OperationalError(f"the database must have the encoding UTF8, and has {encoding}")
        connection.adapters.register_dumper(str, TextDumper)
        return connection

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.connection.execute(";".join(f"SET {name} = '{to}'" for name, to in SESSION_SETTINGS.items()))

    def _start_transaction_under_autocommit(self) -> None:
        """Django's hook for a backend that words its own BEGIN."""
        try:
            with self.cursor() as cursor:
                cursor.execute(f"BEGIN {self.transaction_mode}")
        except BaseException:
            with suppress(Error):
                self.rollback()
            raise

    def _write_in_turn(self, execute: Callable[..., object], sql: str, *rest: object) -> object:
        """A lone write needs the turn too, and before it reads or locks any row."""
        if self.in_atomic_block or not WRITES.match(sql):
            return execute(sql, *rest)
        with transaction.atomic(self.alias):
            return execute(sql, *rest)
