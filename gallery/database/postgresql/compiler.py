"""Queries that answer as they do on SQLite."""

from typing import Any

from django.db.backends.postgresql import compiler
from django.db.backends.postgresql.compiler import (
    SQLAggregateCompiler,
    SQLDeleteCompiler,
    SQLInsertCompiler,
    SQLUpdateCompiler,
)
from django.db.models import JSONField, OrderBy
from django.db.models.expressions import Col, Ref
from django.db.models.fields import json
from django.db.models.sql.constants import LOUTER

__all__ = [
    "SQLAggregateCompiler",
    "SQLCompiler",
    "SQLDeleteCompiler",
    "SQLInsertCompiler",
    "SQLUpdateCompiler",
]


class SQLCompiler(compiler.SQLCompiler):
    def compile(self, node: Any) -> Any:
        """NULL is the smallest value. Saying so keeps an index from being used, so it is not said idly."""
        is_plain_order = isinstance(node, OrderBy) and not (node.nulls_first or node.nulls_last)
        if is_plain_order and self._may_be_null(node.expression):
            node = (
                node.expression.desc(nulls_last=True)
                if node.descending
                else node.expression.asc(nulls_first=True)
            )
        return super().compile(node)

    def _may_be_null(self, expression: object) -> bool:
        if isinstance(expression, Ref):
            return self._may_be_null(*expression.get_source_expressions())
        if not isinstance(expression, Col):
            return True
        table = self.query.alias_map.get(expression.alias)
        return table is None or table.join_type == LOUTER or expression.target.null


@JSONField.register_lookup
class HasKey(json.HasKey):
    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        """JSON is stored as text."""
        text, params = self.process_lhs(compiler, connection)
        return f"({text}::json -> %s) IS NOT NULL", [*params, self.rhs]
