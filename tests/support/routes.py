"""Every route inside a campaign, filled in with that campaign's own rows."""

from django.apps import apps
from django.urls import URLResolver, get_resolver, reverse

# An argument is named for its model, `army_id` for an `Army`, unless it is here.
MODEL_OF = {"import_id": "designimport"}


def campaign_routes():
    """Pairs of a route's name and the names of its arguments after the campaign's."""
    for include in get_resolver().url_patterns:
        if isinstance(include, URLResolver) and include.namespace:
            for pattern in include.url_patterns:
                yield f"{include.namespace}:{pattern.name}", tuple(pattern.pattern.converters)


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
