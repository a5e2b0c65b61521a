"""MekHQ saves of invented companies, and sending an army's file to the page that takes it."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.pages.visitor import hidden_value

ROUTE = "campaign:bring_in"


def tags(**values):
    return "".join(f"<{name}>{value}</{name}>" for name, value in values.items())


def person(id, *inside, role="MEKWARRIOR", skills=None, **facts):
    """`skills` has a level for each name, or a level and a bonus."""
    levels = {"Gunnery/Mek": 3, "Piloting/Mek": 3} if skills is None else skills
    pairs = {name: each if isinstance(each, tuple) else (each, 0) for name, each in levels.items()}
    listed = "".join(tags(skill=tags(type=name, level=a, bonus=b)) for name, (a, b) in pairs.items())
    facts = {"givenName": id.title(), "primaryRole": role, "status": "ACTIVE"} | facts
    return f'<person id="{id}">{tags(**facts)}{listed}{"".join(inside)}</person>'


def unit(id, *damage, name="Tollkeeper TLK-5A", type="Biped", drivers=(), gunners=None, **facts):
    chassis, _, model = name.partition(" ")
    seats = [tags(driverId=each) for each in drivers]
    seats += [tags(gunnerId=each) for each in (drivers if gunners is None else gunners)]
    entity = f'<entity chassis="{chassis}" model="{model}" type="{type}">{"".join(damage)}</entity>'
    return f'<unit id="{id}">{entity}{"".join(seats)}{tags(**facts)}</unit>'


def formation(name, *below, units=(), tag="formation"):
    members = "".join(f'<unit id="{each}"/>' for each in units)
    lower = {"subFormations" if tag == "formation" else "subforces": "".join(below)}
    return f"<{tag}>{tags(name=name, units=members, **lower)}</{tag}>"


def transactions(*amounts):
    return "".join(tags(transaction=tags(amount=each)) for each in amounts)


def save(*inside, version="0.51.00", units=(), people=(), **parts):
    body = tags(info=tags(name="Magpies"), units="".join(units), **parts)
    body += tags(humanResources=tags(personnel="".join(people))) + "".join(inside)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<campaign version="{version}">{body}</campaign>'.encode()


def preview_army(visitor, data, name="Magpies.mul"):
    return visitor.post(ROUTE, file=SimpleUploadedFile(name, data))


def confirm_army(visitor, shown, **changes):
    form = shown.context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    fields |= {name: hidden_value(shown, name) for name in ("table", "agreed")}
    fields |= {f"answer:{question.key}": question.answer for question in shown.context["preview"].questions}
    return visitor.post(ROUTE, **fields | changes, commit="")
