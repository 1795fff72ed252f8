"""The studio's routes, each with the right that it takes. All lie within the admin."""

from collections.abc import Callable

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpResponse
from django.urls import URLPattern, path

from search.studio import choosing, editor, exchange, progress, review, trainings

LABEL, CURATE = "search.add_region", "search.change_pattern"


def teaching() -> list[URLPattern]:
    return [
        _route("label/", choosing.choose, "choose-pictures", LABEL),
        _route("label/<int:picture_id>/", editor.studio, "studio", LABEL),
        _route("label/<int:picture_id>/labels/", editor.labels, "studio-labels", LABEL),
        _route("label/<int:picture_id>/proposals/", editor.proposals, "studio-proposals", LABEL),
        _route("<int:pattern_id>/review/", review.review, "review", LABEL),
        _route("progress/", progress.progress, "learning-progress", LABEL),
        _route("coco/", exchange.exchange, "exchange-labels", CURATE),
        _route("coco/labels.json", exchange.download, "download-labels", CURATE),
    ]


def training() -> list[URLPattern]:
    return [_route("", trainings.training_page, "search_training_changelist", "search.change_training")]


def _route(route: str, view: Callable[..., HttpResponse], name: str, right: str) -> URLPattern:
    guarded = permission_required(right, raise_exception=True)(view)
    return path(route, admin.site.admin_view(guarded), name=name)
