"""The OpenAPI description: it keeps its promises, the page shows it, and the server does as it says."""

import json
import random
import re
from collections import defaultdict
from pathlib import Path

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.test import Client
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.campaigns.api_scene import operations
from tests.support.pages.program import ROOT
from tests.support.transactions import undone

PROMISES = Path(__file__).with_name("version_1.txt")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def document():
    return Client().get(f"{ROOT}/openapi.json").json()


def kind_of(schema):
    if "anyOf" in schema:
        return " or ".join(map(kind_of, schema["anyOf"]))
    if "items" in schema:
        return f"list of {kind_of(schema['items'])}"
    return schema["$ref"].rpartition("/")[2] if "$ref" in schema else schema["type"]


def facts_of_field(name, schema, *, is_required):
    default = "" if is_required else f", by default {json.dumps(schema.get('default'))}"
    yield f"{name}: {kind_of(schema)}{default}"
    yield from (f"{name} can be {value}" for value in schema.get("enum", ()))


def facts_of_shape(name, shape):
    for field, schema in shape["properties"].items():
        yield from facts_of_field(f"{name}.{field}", schema, is_required=field in shape.get("required", ()))


def facts_of_operation(operation):
    name = operation["operationId"]
    for each in operation["parameters"]:
        if each["in"] != "path":
            yield from facts_of_field(f"{name}.{each['name']}", each["schema"], is_required=each["required"])
    for verb, part in (("takes", operation.get("requestBody", {})), ("gives", operation["responses"]["200"])):
        for media_type, content in part.get("content", {}).items():
            yield f"{name} {verb} {kind_of(content['schema'])} as {media_type}"
            yield from facts_of_shape(name, content["schema"]) if "properties" in content["schema"] else ()


def facts():
    described = document()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield f"{operation['operationId']} is {method.upper()} {path}"
            yield from facts_of_operation(operation)
    for name, shape in described["components"]["schemas"].items():
        if not name.endswith("Paging"):
            yield from facts_of_shape(name, shape)


def test_version_1_keeps_every_promise_and_a_new_one_is_written_down():
    promised, described = set(PROMISES.read_text().splitlines()), set(facts())
    assert promised - described == set(), "Programs rely on these. Never remove a line from the file."
    assert described - promised == set(), f"Add these to {PROMISES.name}, once you can keep them for ever."


def test_the_page_shows_every_route_and_field_to_anyone_and_loads_nothing_from_elsewhere(db):
    page = Client().get(f"{ROOT}/")
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert not re.search(r'(src|href)="(https?:)?//', page.text)
    for _, path in operations().values():
        assert f"<code>{ROOT}{path}</code>" in page.text.replace("<wbr>", "")
    for field in re.findall(r"^\w+\.([\w-]+):", PROMISES.read_text(), re.M):
        assert f"<code>{field}</code>" in page.text
    assert set(re.findall(r'href="#(\w+)"', page.text)) <= set(re.findall(r' id="(\w+)"', page.text))


@pytest.fixture
def site():
    """As Django's test client does, keep the connection that holds the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_answer_that_breaks_the_schema(scene, site, alice, gm):
    """Most requests get real ids and some real fields, or hardly any would get past a 404 or a stale turn."""
    chance, statuses = random.Random(1), defaultdict(set)
    ids, bodies = scene.ids, scene.bodies() | {"upload_results": {"files": [scene.result_file]}}

    def mixed(generated, real):
        share = chance.choice([0, 0.7, 1, 1])
        return generated | {name: value for name, value in real.items() if chance.random() < share}

    def fuzz(operation):
        name = operation.definition.raw["operationId"]
        token = (gm if name == "advance_week" else alice).token
        headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}  # It cannot unzip here.
        valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

        @settings(max_examples=30 if name in bodies else 8, suppress_health_check=list(HealthCheck))
        @given(valid | invalid if name != "get_campaign" else valid)
        def one_request(case):
            if case.path_parameters and chance.random() < 0.8:
                case.path_parameters = {each: ids[each] for each in case.path_parameters}
            if isinstance(case.body, dict):
                case.body = mixed(case.body, bodies[name])
            with undone():
                response = case.call(headers=headers)
            case.validate_response(response, checks=CHECKS)
            statuses[name].add(response.status_code)

        one_request()

    for operation in schemathesis.openapi.from_wsgi(f"{ROOT}/openapi.json", site).get_all_operations():
        fuzz(operation.ok())
    assert {name for name in statuses if 200 in statuses[name]} == operations().keys()
    assert set().union(*statuses.values()) >= {200, 404, 409, 422}
