"""A pattern's form. Each number shows what was learned until a curator types her own over it."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from search.patterns.models import Pattern
from search.studio.features import EXPLAINED, MOMENTS
from search.vision.objects.feature_names import FEATURES

COLUMNS = {
    "value": _("Typical value"),
    "weight": _("Weight"),
    "least": _("At least"),
    "most": _("At most"),
}
EDGES = {"left": _("Left edge"), "top": _("Top edge"), "right": _("Right edge"), "bottom": _("Bottom edge")}
ANYWHERE = (0, 0, 100, 100)
LARGEST = 10**6


@dataclass(frozen=True)
class FeatureRow:
    name: str
    meaning: StrOrPromise
    fields: list[forms.BoundField]


class PatternForm(forms.ModelForm[Pattern]):
    uses_k_means = forms.TypedChoiceField(
        label=_("Typical values"),
        choices=[
            (False, _("The mean of the examples")),
            (True, _("The centre of their largest cluster (k-means), which ignores odd ones")),
        ],
        coerce=lambda choice: choice == "True",
        initial=False,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Pattern
        fields = ("name", "subject", "is_blocked", "is_held_back", "uses_k_means")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pattern, learned = self.instance, self.instance.learned
        for name in FEATURES:
            own = _numbers(name, pattern.curator_vector, pattern.curator_weights, pattern.curator_ranges)
            usual = _numbers(name, *(learned.get(part, {}) for part in ("vector", "weights", "ranges")))
            for (column, title), mine, theirs in zip(COLUMNS.items(), own, usual, strict=True):
                limits = (0, 1) if column == "weight" else (-LARGEST, LARGEST)
                self.fields[_field_name(name, column)] = _number(f"{name}: {title}", mine, theirs, *limits)
        own, usual = _edges(pattern.curator_location), _edges(learned.get("location"))
        for (edge, title), mine, theirs in zip(EDGES.items(), own, usual, strict=True):
            self.fields[edge] = _number(title, mine, theirs, 0, 100)

    def feature_groups(self) -> list[tuple[StrOrPromise, list[FeatureRow]]]:
        return [(title, [self._row(*entry) for entry in group.items()]) for title, group in EXPLAINED.items()]

    def moments(self) -> list[FeatureRow]:
        return [self._row(name, "") for name in MOMENTS]

    def has_own_moments(self) -> bool:
        return any(field.value() not in (None, "") for row in self.moments() for field in row.fields)

    def edges(self) -> list[forms.BoundField]:
        return [self[edge] for edge in EDGES]

    def clean(self) -> None:
        super().clean()
        pattern, least, most = self.instance, self._typed("least"), self._typed("most")
        pattern.curator_vector, pattern.curator_weights = self._typed("value"), self._typed("weight")
        pattern.curator_ranges = {}
        for name in least | most:
            if least.get(name, -LARGEST) > most.get(name, LARGEST):
                self.add_error(_field_name(name, "most"), gettext("This is below “At least”."))
            else:
                pattern.curator_ranges[name] = [least.get(name), most.get(name)]
        pattern.curator_location = self._location()

    def _row(self, name: str, meaning: StrOrPromise) -> FeatureRow:
        return FeatureRow(name, meaning, [self[_field_name(name, column)] for column in COLUMNS])

    def _typed(self, column: str) -> dict[str, float]:
        typed = {name: self.cleaned_data.get(_field_name(name, column)) for name in FEATURES}
        return {name: number for name, number in typed.items() if number is not None}

    def _location(self) -> list[float] | None:
        """An edge that is left empty sets no limit, like the end of a range."""
        typed = [self.cleaned_data.get(edge) for edge in EDGES]
        if all(edge is None for edge in typed):
            return None
        left, top, right, bottom = (
            (far if edge is None else edge) / 100 for edge, far in zip(typed, ANYWHERE, strict=True)
        )
        if right <= left:
            self.add_error("right", gettext("This must be greater than the left edge."))
        if bottom <= top:
            self.add_error("bottom", gettext("This must be greater than the top edge."))
        return [round(number, 6) for number in (left, top, right - left, bottom - top)]


def _field_name(feature: str, column: str) -> str:
    return f"{feature.replace(' ', '_')}-{column}"


def _numbers(
    name: str, vector: dict[str, float], weights: dict[str, float], ranges: dict[str, list[float | None]]
) -> list[float | None]:
    return [vector.get(name), weights.get(name), *ranges.get(name, [None, None])]


def _edges(box: list[float] | None) -> list[float | None]:
    if not box:
        return [None] * len(EDGES)
    x, y, width, height = box
    return [round(100 * edge, 4) for edge in (x, y, x + width, y + height)]


def _number(
    label: StrOrPromise, own: float | None, learned: float | None, low: float, high: float
) -> forms.FloatField:
    shown = "–" if learned is None else f"{round(learned, 4):.3g}"
    widget = forms.NumberInput(attrs={"placeholder": shown, "aria-label": label})
    return forms.FloatField(
        label=label, initial=own, required=False, min_value=low, max_value=high, widget=widget
    )
