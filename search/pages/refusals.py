from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from search.errors import Refusal

Arguments = ParamSpec("Arguments")
View = Callable[Concatenate[HttpRequest, Arguments], HttpResponseBase]


def explaining_refusals(view: View[Arguments]) -> View[Arguments]:
    """Turns a Refusal into a page that gives the reason."""

    @wraps(view)
    def explaining(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            response = render(request, "search/refusal.html", {"reason": str(refusal)}, status=refusal.status)
            for name, value in refusal.headers.items():
                response[name] = value
            return response

    return explaining
