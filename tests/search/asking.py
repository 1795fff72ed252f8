"""Asks the API as a visitor would."""

import sys

from django.core.management.base import OutputWrapper
from django.test import Client

from search import upkeep
from search.describing.methods import Stage


def ask(**parameters):
    send = Client().post if "image" in parameters else Client().get
    response = send("/api/search", parameters)
    assert response.status_code == 200, response.content
    return response.json()


def found(**parameters):
    return [hit["id"] for hit in ask(**parameters)["results"]]


def firm(**parameters):
    return [hit["id"] for hit in ask(**parameters)["results"] if not hit["weak"]]


def refusal(**parameters):
    send = Client().post if "image" in parameters else Client().get
    response = send("/api/search", parameters)
    return response.status_code, response.json()["error"]


def describe(*stages):
    upkeep.finish(stages or list(Stage), OutputWrapper(sys.stderr))
