"""COCO files, up and down."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from gallery.audience import Audience
from gallery.curation.pages import curator
from search.patterns import coco
from search.studio.pages import studio_page

MOST_MEGABYTES = 20


class CocoForm(forms.Form):
    file = forms.FileField(label=_("COCO file"), widget=forms.FileInput(attrs={"accept": ".json"}))

    def clean_file(self) -> bytes:
        file = self.cleaned_data["file"]
        if file.size > MOST_MEGABYTES * 10**6:
            message = _("The limit here is %d MB. The command “likeness import_labels” takes larger files.")
            raise forms.ValidationError(message % MOST_MEGABYTES)
        return bytes(file.read())


@require_http_methods(["GET", "POST"])
def exchange(request: HttpRequest) -> HttpResponse:
    form = CocoForm(request.POST, request.FILES) if request.method == "POST" else CocoForm()
    outcome = None
    if form.is_valid():
        try:
            outcome = coco.import_labels(form.cleaned_data["file"], curator(request))
        except coco.NotCoco as error:
            form.add_error("file", str(error))
    return studio_page(request, "exchange", _("Import and export labels"), form=form, outcome=outcome)


@require_safe
def download(request: HttpRequest) -> JsonResponse:
    labels = coco.export_labels(Audience.of(request), with_machine="machine" in request.GET)
    return JsonResponse(labels, headers={"Content-Disposition": 'attachment; filename="labels.json"'})
