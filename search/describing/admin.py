"""The curators' page on which further search methods are switched on and off."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gallery.curation.pages import OnePageAdmin, admin_page
from gallery.models import Picture
from search.describing.choices import choices, switch_off, switch_on
from search.describing.describer import pending
from search.describing.models import MethodChoice

if TYPE_CHECKING:
    from search.describing.costs import Cost
    from search.describing.offers import Offer


@dataclass(frozen=True)
class Row:
    offer: "Offer"
    measures: dict[str, str]
    """The title of each measure that fits."""
    cost: "Cost | None"
    """None while the method's model is missing."""
    pictures: int
    measure: str = ""
    """The one in use, if the method is switched on."""
    done: int = 0

    @property
    def is_at_work(self) -> bool:
        return bool(self.measure and self.cost) and self.done < self.pictures

    @property
    def total_size(self) -> int:
        return self.cost.size * self.pictures if self.cost else 0


@admin.register(MethodChoice)
class MethodChoiceAdmin(OnePageAdmin[MethodChoice]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            _switch(request)
            return redirect(request.path)
        from search.describing.offers import FAMILIES

        rows = _rows()
        return admin_page(
            request,
            "methods",
            _("Search methods"),
            families={
                title: [row for row in rows if row.offer.family == name] for name, title in FAMILIES.items()
            },
            chosen=[row for row in rows if row.measure],
            is_at_work=any(row.is_at_work for row in rows),
        )


def _switch(request: HttpRequest) -> None:
    from search.describing.offers import OFFERS

    offer, measure = OFFERS.get(request.POST.get("method", "")), request.POST.get("measure", "")
    if offer is None:
        messages.error(request, _("There is no such method."))
    elif "off" in request.POST:
        switch_off(offer)
        messages.success(request, _("“%s” is switched off, and its descriptions are removed.") % offer.title)
    else:
        try:
            switch_on(offer, measure)
            messages.success(request, _("“%s” is switched on.") % offer.title)
        except ValueError as error:
            messages.error(request, str(error))


def _rows() -> list[Row]:
    from search.describing.costs import usual_cost
    from search.describing.offers import OFFERS
    from search.vision.measures import MEASURES

    chosen, pictures, rows = choices(), Picture.objects.current().count(), []
    for name, offer in OFFERS.items():
        checkpoint = offer.method.checkpoint
        cost = usual_cost(offer.method) if not checkpoint or checkpoint.is_present() else None
        measures = {measure: MEASURES[measure].title for measure in offer.measures}
        if name in chosen:
            done = pictures - pending([offer.method]).count()
            rows.append(Row(offer, measures, cost, pictures, chosen[name].measure, done))
        else:
            rows.append(Row(offer, measures, cost, pictures))
    return rows
