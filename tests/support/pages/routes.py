"""Every route inside a campaign, filled in with that campaign's own rows."""

from itertools import product

from django.apps import apps
from django.urls import URLResolver, get_resolver, reverse

# An argument is named for its model, `army_id` for an `Army`, unless it is here.
MODEL_OF = {"import_id": "designimport", "other_id": "design"}
TRIED_ROWS = 4


def campaign_routes():
    """Pairs of a route's name and the names of its arguments after the campaign's."""
    for include in get_resolver().url_patterns:
        if isinstance(include, URLResolver) and "campaign_id" in include.pattern.converters:
            for pattern in _flattened(include):
                yield f"{include.namespace}:{pattern.name}", tuple(pattern.pattern.converters)


def _flattened(include):
    for each in include.url_patterns:
        yield from _flattened(each) if isinstance(each, URLResolver) else [each]


def model_for(argument):
    name = MODEL_OF.get(argument, argument.removesuffix("_id").replace("_", ""))
    return next((model for model in apps.get_models() if model._meta.model_name == name), None)


def addresses(campaign_id, rows_of=None, *, missing=None, choose=lambda rows: rows.order_by("pk").first()):
    """By route: its address in one campaign, with ids from `rows_of` if that is another."""
    found = {}
    for route, arguments in campaign_routes():
        ids = {}
        for argument in arguments:
            model = model_for(argument)
            row = model and choose(model.objects.filter(campaign=rows_of or campaign_id))
            assert row or missing or not model, (
                f"{route} needs a {model.__name__}, and the campaign has none."
            )
            ids[argument] = row.pk if row else missing or 1
        found[route, arguments] = reverse(route, kwargs={"campaign_id": campaign_id} | ids)
    return found


def working_addresses(visitor, campaign_id):
    """By route, the visitor's answer from rows that suit it, if the oldest or the newest do."""
    found = {}
    for route, arguments in campaign_routes():
        for address in likely_addresses(route, arguments, campaign_id):
            answer = visitor.client.get(address)
            best = found.setdefault((route, arguments), answer)
            found[route, arguments] = min(best, answer, key=_distance_from_working)
            if answer.status_code in (200, 405):
                break
    return found


def likely_addresses(route, arguments, campaign_id):
    for values in product(*(_values_for(argument, campaign_id) for argument in arguments)):
        yield reverse(route, args=[campaign_id, *values])


def _distance_from_working(answer):
    return [200, 405, 302, 403, 404].index(answer.status_code)


def _values_for(argument, campaign_id):
    if model := model_for(argument):
        rows = list(model.objects.filter(campaign=campaign_id).order_by("pk").values_list("pk", flat=True))
        oldest = [] if argument == "auction_id" else rows[:1]  # The newest auction is the open one.
        return list(dict.fromkeys(oldest + rows[::-1][:TRIED_ROWS]))
    return {"section": ["RA", 1], "number": [1, 2, 4]}.get(argument, [1])
