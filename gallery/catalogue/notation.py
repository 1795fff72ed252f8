"""How an export writes several things in one cell, so that they can be told apart without guessing."""

import re
from collections.abc import Iterable
from typing import NamedTuple

VALUE, STEP = "|", ">"
ROOT = f"{STEP} "
"""Starts a subject's path whose first step is at the top, and not a namesake further down."""
_REMARK = re.compile(r" \[(details|role|filed under): ")


class Credit(NamedTuple):
    name: str
    details: str = ""
    role: str = ""
    filed_under: str = ""


def joined(parts: Iterable[str], mark: str) -> str:
    """A mark that belongs to a part is written twice."""
    return f" {mark} ".join(part.replace(mark, 2 * mark) for part in parts)


def parted(text: str, mark: str) -> list[str]:
    parts = re.split(f"(?<![{mark}])[{mark}](?![{mark}])", text)
    return [stripped.replace(2 * mark, mark) for part in parts if (stripped := part.strip())]


def spelt_out(credit: Credit) -> str:
    """As in "Hals [details: Dutch] [role: 2nd state]", for what "Hals (Dutch; 2nd state)" leaves open."""
    remarks = {"details": credit.details, "role": credit.role, "filed under": credit.filed_under}
    given = [f"[{label}: {text}]" for label, text in remarks.items() if text or label == "details"]
    return " ".join([credit.name, *given])


def read_spelt_out(text: str) -> Credit | None:
    name, *rest = _REMARK.split(text)
    remarks = {label: said.removesuffix("]") for label, said in zip(rest[::2], rest[1::2], strict=True)}
    return Credit(name, **{key.replace(" ", "_"): said for key, said in remarks.items()}) if rest else None
