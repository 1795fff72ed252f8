"""Renders a tag that holds only constants once. Such tags were half of the work of a page of cards."""

import re
from collections.abc import Callable
from typing import Any

from django.template import Context, Node, Template
from django.template.loaders import cached
from django.utils.translation import get_language

CONSTANT_TAG = re.compile(
    r"""(translate |url |static |include "parts/icon.html" with name=)("[^"]*"|'[^']*')"""
)


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        if not hasattr(template, "remembers_constants"):
            vars(template)["remembers_constants"] = True
            for node in template.nodelist.get_nodes_by_type(Node):
                if node.token and CONSTANT_TAG.fullmatch(node.token.contents):
                    vars(node)["render"] = _remembering(node.render)
        return template


def _remembering(render: Callable[[Context], str]) -> Callable[[Context], str]:
    by_language: dict[str, str] = {}

    def remembered(context: Context) -> str:
        # Even asking for the language costs, so a page does it once.
        page = context.render_context.dicts[0]
        language = str(page.get("language") or page.setdefault("language", get_language() or ""))
        if language not in by_language:
            by_language[language] = render(context)
        return by_language[language]

    return remembered
