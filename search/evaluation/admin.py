"""The pages on which curators compare methods on the portal's own categories."""

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from gallery.curation.pages import admin_page
from search.describing.choices import choices
from search.evaluation import tables
from search.evaluation.errors import CannotEvaluate
from search.evaluation.models import Evaluation
from search.evaluation.outcome import DEPTH, Outcome
from search.evaluation.samples import FEWEST_PICTURES, USUAL_PICTURES, check_classes, of_categories

PER_PAGE = 20
CHOSEN = "chosen"
GROUPS = {
    "all-default": _("The portal's defaults"),
    CHOSEN: _("Those that are switched on"),
    "all-colour": _("All colour methods"),
    "all-texture": _("All texture methods"),
    "all-shape": _("All shape methods"),
    "all-network": _("The networks' plain vectors"),
}

may_view = permission_required("search.view_evaluation", raise_exception=True)


class EvaluationForm(forms.Form):
    groups = forms.MultipleChoiceField(
        label=_("Methods"),
        choices=GROUPS,
        initial=["all-default", CHOSEN],
        widget=forms.CheckboxSelectMultiple,
    )
    measures = forms.ChoiceField(
        label=_("Measures"),
        choices={"usual": _("The usual one for each method"), "all": _("Every one that fits")},
        initial="usual",
        widget=forms.RadioSelect,
    )
    pictures = forms.IntegerField(
        label=_("Most pictures"),
        help_text=_("From a larger collection, each category gives an even share."),
        min_value=FEWEST_PICTURES,
        max_value=5 * USUAL_PICTURES,
        initial=USUAL_PICTURES // 4,
    )

    def clean(self) -> None:
        if self.errors:
            return
        if not self.requests():
            raise forms.ValidationError(_("No method is switched on. Choose others to compare."))
        try:
            check_classes(of_categories())
        except CannotEvaluate as error:
            raise forms.ValidationError(f"{_('Give more items a category.')} {error}") from error

    def requests(self) -> list[str]:
        """As the `evaluate` command takes them."""
        measures = dict.fromkeys(self.cleaned_data["groups"], "")
        if measures.pop(CHOSEN, None) is not None:
            measures |= {name: f":{choice.measure}" for name, choice in choices().items()}
        wants_all = self.cleaned_data["measures"] == "all"
        return [name + (":all" if wants_all else measure) for name, measure in measures.items()]


@require_safe
@may_view
def overview(request: HttpRequest) -> HttpResponse:
    return _overview(request, EvaluationForm(label_suffix=""))


@require_POST
@permission_required("search.add_evaluation", raise_exception=True)
def start(request: HttpRequest) -> HttpResponse:
    if not (form := EvaluationForm(request.POST, label_suffix="")).is_valid():
        return _overview(request, form)
    started = Evaluation.objects.create(methods=form.requests(), most_pictures=form.cleaned_data["pictures"])
    return redirect("admin:evaluation", started.pk)


@require_safe
@may_view
def show(request: HttpRequest, pk: int) -> HttpResponse:
    from search.evaluation.plots import plots

    evaluation = get_object_or_404(Evaluation, pk=pk)
    if not evaluation.outcome:
        return admin_page(request, "evaluation", evaluation, evaluation=evaluation)
    outcome = Outcome.model_validate(evaluation.outcome)
    headings, *rows = tables.by_method(outcome)
    return admin_page(
        request,
        "evaluation",
        evaluation,
        evaluation=evaluation,
        summary=tables.summary(outcome),
        headings=headings,
        rows=rows,
        depth=DEPTH,
        plots=plots(outcome).values(),
        spreadsheets=tables.SPREADSHEETS,
    )


@require_safe
@may_view
def download(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    evaluation = get_object_or_404(Evaluation, pk=pk, outcome__isnull=False)
    if name not in tables.SPREADSHEETS:
        raise Http404
    table = tables.SPREADSHEETS[name](Outcome.model_validate(evaluation.outcome))
    headers = {"Content-Disposition": content_disposition_header(True, f"evaluation-{pk}-{name}")}
    return HttpResponse(tables.as_csv(table), content_type="text/csv; charset=utf-8", headers=headers)


@require_POST
@permission_required("search.delete_evaluation", raise_exception=True)
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    Evaluation.objects.filter(pk=pk).delete()
    messages.success(request, _("The evaluation is deleted."))
    return redirect("admin:search_evaluation_changelist")


def _overview(request: HttpRequest, form: EvaluationForm) -> HttpResponse:
    page = Paginator(Evaluation.objects.order_by("-pk"), PER_PAGE).get_page(request.GET.get("page"))
    return admin_page(request, "evaluations", _("Evaluations"), form=form, page=page)


@admin.register(Evaluation)
class EvaluationAdmin(admin.ModelAdmin[Evaluation]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("", view(overview), name="search_evaluation_changelist"),
            path("start/", view(start), name="start-evaluation"),
            path("<int:pk>/", view(show), name="evaluation"),
            path("<int:pk>/delete/", view(delete), name="delete-evaluation"),
            path("<int:pk>/<name>", view(download), name="evaluation-table"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
