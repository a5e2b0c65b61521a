"""A campaign's rows in a form that does not depend on their ids."""

import io
from collections import defaultdict
from dataclasses import replace

from campaign.models import Campaign, User
from campaign.transfer import file_format
from campaign.transfer.selectors.campaign_tables import columns, filed_tables


def contents(campaign_id):
    """By table, its rows in order. A link is given as a place in that order, and a person by name."""
    places = defaultdict(dict, {User: {user.pk: str(user) for user in User.objects.all()}})
    tables = {}
    for model in [Campaign, *filed_tables()]:
        own = {"pk" if model is Campaign else "campaign": campaign_id}
        fields = columns(model)
        rows = list(model._base_manager.filter(**own).order_by("pk").values("id", *fields))
        places[model] = {row["id"]: place for place, row in enumerate(rows)}
        tables[model._meta.label_lower] = [
            {
                name: places[field.related_model][row[name]] if field.is_relation and row[name] else row[name]
                for name, field in fields.items()
            }
            for row in rows
        ]
    return tables


def edited(content, table, **values):
    """A campaign file with a table's first row changed, as by someone who knows to mend the checksum."""
    records = list(file_format.read(io.BytesIO(content)))
    place = next(place for place, record in enumerate(records) if record.table == table)
    records[place] = replace(records[place], values=records[place].values | values)
    return file_format.write(records)
