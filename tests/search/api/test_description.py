import re

import pytest
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gallery.accounts.roles import Role
from search.query import Query

EXAMPLES_EACH = 6


def test_everything_is_described_and_on_the_page(home, client):
    description, page = client.get("/api/openapi.json").json(), client.get("/api/docs").text
    parameters = description["paths"]["/api/search"]["get"]["parameters"]
    assert {one["name"] for one in parameters} == {
        field.alias or name for name, field in Query.model_fields.items()
    }
    schemas = description["components"]["schemas"].values()
    fields = [field for schema in schemas for field in schema.get("properties", {}).items()]
    for name, field in [*fields, *((one["name"], one) for one in parameters)]:
        assert field.get("description"), name
        assert f"<code>{name}</code>" in page
    assert {page.count(f' id="{target}"') for target in re.findall(r'href="#([^"]+)"', page)} == {1}
    assert 'href="/api/docs"' in client.get("/").text


@pytest.fixture
def application():
    """The real handler would close the connection that holds the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_generated_requests_get_the_answers_that_are_described(scans, no_models, secret_for, application):
    import schemathesis
    from schemathesis import checks

    scans.describe(
        {"id": "a", "title": "Quay", "artist": "Ada Lund", "date": "1850", "file": "a.jpg"}
    ).store()
    token = {"Authorization": f"Bearer {secret_for(Role.CURATOR)}"}
    checks.load_all_checks()
    wanted = ["not_a_server_error", "status_code_conformance", "content_type_conformance"]
    chosen = checks.CHECKS.get_by_names([*wanted, "response_schema_conformance"])
    statuses = set()

    @settings(
        derandomize=True,
        deadline=None,
        max_examples=EXAMPLES_EACH,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(data=st.data())
    def try_out(operation, mode, data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        if case.path_parameters:
            case.path_parameters["id"] = "a"
        case.headers.pop("Authorization", None)
        case.headers["Accept-Encoding"] = "identity"
        for headers in ({}, token):
            with transaction.atomic():
                statuses.add(case.call_and_validate(headers=headers, checks=chosen).status_code)
                transaction.set_rollback(True)

    for result in schemathesis.openapi.from_wsgi("/api/openapi.json", application).get_all_operations():
        try_out(operation := result.ok(), schemathesis.GenerationMode.POSITIVE)
        if operation.query or operation.body:
            try_out(operation, schemathesis.GenerationMode.NEGATIVE)
    assert statuses >= {200, 204, 400, 401}
