"""The training page: how well each classifier does, where it goes wrong, and the rules."""

from dataclasses import dataclass
from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from search.patterns import training as decisions
from search.patterns.models import Library, Training
from search.studio.crops import Crop
from search.studio.pages import ids_in, pictures_for, studio_page
from search.studio.progress import status
from search.vision.objects.feature_names import FEATURES
from search.vision.objects.shapes import Shape

SHADES = 4


@dataclass(frozen=True)
class Contender:
    slug: str
    title: str
    f1: float | None = None
    seconds: float | None = None


@require_http_methods(["GET", "POST"])
def training_page(request: HttpRequest) -> HttpResponse:
    """Shows the training in use, or the one named by `training`."""
    from search.vision.learning.fuzzy import TERMS
    from search.vision.learning.sentences import RuleError

    rule_error = None
    if request.method == "POST":
        try:
            messages.success(request, _decide(request))
            return redirect(request.path)
        except RuleError as error:
            rule_error = error
        except ValueError as error:
            messages.error(request, str(error))
    now, library, trainings = status(), Library.get(), Training.objects.defer("arrays")
    asked = trainings.filter(pk__in=ids_in(request.GET.getlist("training"))).first()
    shown = asked or trainings.filter(pk=library.training_id or 0).first()
    titles = decisions.classifier_titles()
    rules = library.curator_rules or (shown.rules if shown else "")
    return studio_page(
        request,
        "training",
        _("Training"),
        status=now,
        library=library,
        shown=shown,
        classifier=shown and titles.get(shown.classifier),
        contenders=shown and _contenders(shown, titles),
        confusion=shown and _confusion(shown),
        mistakes=shown and _mistakes(shown, request),
        history=[(past, titles.get(past.classifier), _score(past)) for past in trainings],
        rules=request.POST.get("rules", rules),
        rule_error=rule_error,
        outdated_rule=_fault_in(library.curator_rules),
        features=FEATURES,
        terms=TERMS,
    )


def _decide(request: HttpRequest) -> str:
    """Do what the button says, and tell what happens next. Raises ValueError."""
    if "classifier" in request.POST:
        decisions.pick_classifier(request.POST["classifier"])
        return _("Your choice is saved. The pictures will be labelled anew.")
    if "roll_back" in request.POST:
        decisions.roll_back(get_object_or_404(Training, pk__in=ids_in([request.POST["roll_back"]])))
        return _("The earlier training is in use again, until the labels next change.")
    if "forget_rules" in request.POST:
        decisions.set_rules("")
        return _("The fuzzy rules will be learned from the labels again.")
    if "rules" in request.POST:
        decisions.set_rules(request.POST["rules"])
        return _("Your rules are saved. They count whenever the fuzzy classifier is in use.")
    decisions.retrain()
    return _("A new training has begun.")


def _fault_in(rules: str) -> str:
    """Saved rules stop working when a pattern that they name is renamed or deleted."""
    from search.vision.learning.sentences import RuleError, parse_rules

    try:
        parse_rules(rules, FEATURES, decisions.class_names())
    except RuleError as error:
        return str(error)
    return ""


def _contenders(training: Training, titles: dict[str, str]) -> list[Contender]:
    """Best first, and then those that were not compared."""
    compared = {row["classifier"]: row for row in training.comparison if row["classifier"] in titles}
    return [
        *(Contender(slug, titles[slug], row["f1"], row["seconds"]) for slug, row in compared.items()),
        *(Contender(slug, title) for slug, title in titles.items() if slug not in compared),
    ]


def _score(training: Training) -> float | None:
    return next((row["f1"] for row in training.comparison if row["classifier"] == training.classifier), None)


def _confusion(training: Training) -> list[tuple[object, list[tuple[int, int]]]]:
    """Each class with its cells: a count, and a shade for the share of the row that this is."""
    return [
        (truth, [(count, ceil(SHADES * count / max(sum(counts), 1))) for count in counts])
        for truth, counts in zip(training.classes, training.confusion, strict=False)
    ]


def _mistakes(training: Training, request: HttpRequest) -> list[tuple[Crop, str, str]]:
    pictures = pictures_for(request).in_bulk([mistake["picture"] for mistake in training.mistakes])
    names = [entry["name"] for entry in training.classes]
    return [
        (Crop(picture, Shape(tuple(mistake["box"]))), names[mistake["truth"]], names[mistake["guess"]])
        for mistake in training.mistakes
        if (picture := pictures.get(mistake["picture"]))
    ]
