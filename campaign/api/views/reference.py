"""The API's description, for programs and for people. Neither holds anything of a campaign."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.api.root import api

Json = dict[str, Any]


@cache
def _document() -> Json:
    return api.get_openapi_schema()


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document())


@require_safe
def readable(request: HttpRequest) -> HttpResponse:
    document, routes_by_topic = _document(), defaultdict(list)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            routes_by_topic[operation["tags"][0]].append(_route(method, path, operation))
    shapes = [
        {"name": name, "description": schema.get("description", ""), "fields": _fields_of(schema)}
        for name, schema in sorted(document["components"]["schemas"].items())
        if not name.endswith("Paging")  # These are shown as their routes' parameters.
    ]
    context = {"info": document["info"], "topics": routes_by_topic.items(), "shapes": shapes}
    return render(request, "campaign/api/reference.html", context)


@dataclass(frozen=True)
class DescribedField:
    name: str
    schema: Json
    is_required: bool

    @property
    def value(self) -> Json:
        """Its schema, leaving aside that it may be null."""
        value: Json = self.schema.get("anyOf", [self.schema])[0]
        return value

    @property
    def may_be_null(self) -> bool:
        return {"type": "null"} in self.schema.get("anyOf", ())

    @property
    def is_list(self) -> bool:
        return "items" in self.value

    @property
    def shape(self) -> str:
        return _shape_named_by(self.value.get("items", self.value))

    @property
    def plain_type(self) -> str:
        item = self.value.get("items", self.value)
        return {"binary": "file", "date-time": "date and time"}.get(item.get("format"), str(item["type"]))


def _fields_of(schema: Json) -> list[DescribedField]:
    required = schema.get("required", ())
    return [
        DescribedField(name, each, name in required) for name, each in schema.get("properties", {}).items()
    ]


def _shape_named_by(schema: Json) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _route(method: str, path: str, operation: Json) -> Json:
    def parameters(place: str) -> list[DescribedField]:
        found = (each for each in operation["parameters"] if each["in"] == place)
        return [DescribedField(each["name"], each["schema"], each["required"]) for each in found]

    [(answer_type, answer)] = operation["responses"][200]["content"].items()
    [(body_type, body)] = operation.get("requestBody", {}).get("content", {"": {}}).items()
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path_parts": path.split("/")[1:],
        "description": operation["description"],
        "query": parameters("query"),
        "headers": parameters("header"),
        "body_type": body_type,
        "body_shape": _shape_named_by(body.get("schema", {})),
        "body_fields": _fields_of(body.get("schema", {})),
        "answer_type": answer_type,
        "answer_shape": _shape_named_by(answer.get("schema", {})),
    }
