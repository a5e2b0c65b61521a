import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.text import capfirst

from campaign.designs.catalogue.equipment import Appraisal, Appraisals
from campaign.designs.kinds import kinds
from campaign.designs.names import simplified
from campaign.designs.readout import Readout
from campaign.designs.sheet import Component, Section, Sheet
from campaign.designs.tonnage import as_decimal
from campaign.designs.unit_kind import Blueprint, MegaMekName, UnitKind
from campaign.models.armies import Army, Faction
from campaign.models.base import InCampaign, between
from campaign.models.constructions import SHARED_COLUMNS, Construction, SharedCharField, SharedJSONField
from campaign.rules.seals import seal_of

MOST_NAME_LENGTH = 200
Figures = Mapping[str, Mapping[str, Any]]


MOST_BV = 100_000
_MOST_INDEX_BYTES = 800  # Some 50 different weapons.


def appraisals_from(figures: Figures) -> Appraisals:
    return {key: Appraisal(**{**data, "tons": Fraction(data["tons"])}) for key, data in figures.items()}


def tons_column(blueprint: Blueprint) -> Decimal | int | None:
    tons = blueprint.tons
    return as_decimal(tons) if isinstance(tons, Fraction) else tons


def weapon_index(names: Iterable[str]) -> str:
    spellings = dict.fromkeys(map(simplified, names))
    index = f"|{'|'.join(spellings)}|" if spellings else ""
    return index.encode()[:_MOST_INDEX_BYTES].decode(errors="ignore")


def kind_choices() -> list[tuple[str, str]]:
    """A function, so that a new kind of unit needs no migration."""
    return [(key, capfirst(kind.label)) for key, kind in kinds().items()]


class Designs(models.QuerySet["Design"]):
    def update(self, **values: Any) -> int:
        """`bulk_update` comes through here too. Django would skip a shared field without a word."""
        if shared := values.keys() & SHARED_COLUMNS:
            raise TypeError(f"Only `save` and `store_constructions` can write {sorted(shared)}.")
        return super().update(**values)

    @transaction.atomic(savepoint=False)
    def bulk_create(self, objs: Iterable["Design"], *args: Any, **options: Any) -> list["Design"]:
        designs = list(objs)
        Construction.objects.store_for([each for each in designs if each.construction_id is None])
        return super().bulk_create(designs, *args, **options)

    @transaction.atomic(savepoint=False)
    def store_constructions(self, designs: Sequence["Design"]) -> None:
        """Write the shared fields of these saved designs. Other campaigns keep what they had."""
        former = {each.construction_id for each in designs}
        Construction.objects.store_for(designs)
        self.bulk_update(designs, ["construction"])
        Construction.objects.clear_away(former)


class Design(InCampaign):
    """A campaign's own row for a design. It is kept small, since every campaign may have thousands."""

    kind = models.CharField(max_length=20, choices=kind_choices)
    # It holds the shared fields, which have no column in this table.
    construction = models.ForeignKey(Construction, models.PROTECT, editable=False, related_name="designs")
    spec = SharedJSONField()
    faction = models.ForeignKey(
        Faction, models.RESTRICT, null=True, blank=True, db_index=False, related_name="designs"
    )
    # A custom design belongs to the army that had it built, and is no part of the library.
    built_for = models.ForeignKey(
        Army, models.RESTRICT, null=True, blank=True, db_index=False, related_name="+"
    )
    is_supertank = models.BooleanField(
        "supertank", default=False, help_text="The Fixers never auction a supertank."
    )
    stated_cost = models.PositiveBigIntegerField(null=True, blank=True)
    stated_unarmed_cost = models.PositiveBigIntegerField(null=True, blank=True)
    stated_bv = models.PositiveIntegerField(
        "Battle Value",
        null=True,
        blank=True,
        validators=between(1, MOST_BV),
        help_text=(
            "Stormcrow cannot calculate this design’s Battle Value. You can enter it here, for a 4/5 crew."
        ),
    )
    price_is_made_up = models.BooleanField(default=False)

    # Worked out from the above by `services.library`, so that lists need not open each design.
    name = models.CharField(max_length=MOST_NAME_LENGTH)
    simple_name = models.CharField(max_length=MOST_NAME_LENGTH, blank=True)  # As a search compares it.
    chassis = models.CharField(max_length=MOST_NAME_LENGTH, blank=True)
    model = models.CharField(max_length=MOST_NAME_LENGTH, blank=True)
    fingerprint = SharedCharField(max_length=64)
    tons = models.DecimalField(max_digits=9, decimal_places=3, null=True)
    year = models.PositiveIntegerField(null=True)
    tech_base = models.CharField(max_length=20, blank=True)
    is_clan = models.BooleanField(default=False)
    cost = models.PositiveBigIntegerField(null=True)
    normal_cost = models.PositiveBigIntegerField(null=True)  # F6: a 'Mech's is its cost unarmed.
    own_bv = models.PositiveIntegerField(null=True)  # V1: as worked out from its parts.
    fixed_piloting = models.PositiveSmallIntegerField(null=True)  # V2: it counts in place of its crew's.
    # These are its kind's `DesignSummary`.
    armor = models.PositiveIntegerField(null=True)
    weapons = SharedJSONField()
    damage = models.PositiveIntegerField(null=True)
    walk_mp = models.PositiveIntegerField(null=True)
    run_mp = models.PositiveIntegerField(null=True)
    jump_mp = models.PositiveIntegerField(null=True)
    role = models.CharField(max_length=40, blank=True)
    weapon_index = models.TextField(blank=True)  # “|ac20|mediumlaser|”, which any database can search.
    unlisted = models.JSONField(default=list)  # What the equipment list lacks, priced by the GM or not.
    appraised = models.JSONField(default=dict)  # The GM's figures for its items, copied from `ItemPrice`.

    objects = Designs.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        indexes = [
            models.Index(name="library_by_kind", fields=["campaign", "built_for", "kind", "role"]),
            # Few designs have either, and the others take no room in these.
            models.Index(name="design_faction", fields=["faction"], condition=Q(faction__isnull=False)),
            models.Index(name="design_built_for", fields=["built_for"], condition=Q(built_for__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic(savepoint=False)
    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if self.pk is None:
            Construction.objects.store_for([self])
        elif fields is None or set(fields) & set(SHARED_COLUMNS):
            as_stored = Construction.objects.filter(pk=self.construction_id, seal=Construction.of(self).seal)
            if not as_stored.exists():
                Design.objects.store_constructions([self])
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("campaign:design", args=[self.campaign_id, self.pk])

    @property
    def unit_kind(self) -> UnitKind[Any]:
        return kinds()[self.kind]

    @property
    def name_in_megamek(self) -> MegaMekName | None:
        """U1: if a MUL lists it by name alone."""
        return None if self.unit_kind.mul else self.unit_kind.name_in_megamek(self.blueprint)

    @property
    def goes_into_a_mul(self) -> bool:
        return bool(self.unit_kind.mul or self.name_in_megamek)

    @property
    def crew_kind(self) -> str | None:
        """U2: what its crew must be trained for, if anything."""
        return self.kind if self.unit_kind.needs_pilot else None

    @property
    def is_secret(self) -> bool:
        """Salvage or a gift brings a hidden army's design into the open."""
        if not self.built_for or not self.built_for.is_hidden:
            return False
        return not self.units(manager="all_objects").filter(army__is_hidden=False).exists()

    @property
    def bv(self) -> int | None:
        """V1: the GM's figure counts only while none can be worked out."""
        return self.stated_bv if self.own_bv is None else self.own_bv

    @property
    def speed(self) -> str:
        """“4/6/0” for walking, running and jumping."""
        return "/".join(str(mp) for mp in (self.walk_mp, self.run_mp, self.jump_mp) if mp is not None)

    @property
    def armament(self) -> str:
        return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in Counter(self.weapons).items())

    @property
    def faction_name(self) -> str | None:
        return self.faction.name if self.faction else None

    @property
    def caption(self) -> str:
        """What a list says that it is."""
        return self.tech_base or self.faction_name or self.get_kind_display()

    @property
    def blueprint(self) -> Blueprint:
        blueprint: Blueprint = self.unit_kind.design_class.from_data(self.spec)
        return blueprint

    @property
    def seal(self) -> str:
        """Of the machine itself. Its role and quirks are left out, since a later upload may bring them."""
        return seal_of({key: value for key, value in self.spec.items() if key != "lore"})

    @property
    def appraisals(self) -> Appraisals:
        return appraisals_from(self.appraised)

    @property
    def unpriced(self) -> list[dict[str, str]]:
        return [item for item in self.unlisted if item["key"] not in self.appraised]

    @property
    def repriced(self) -> set[str]:
        """The keys of its items that the GM priced before the equipment list knew them."""
        return set(self.appraised) - {item["key"] for item in self.unlisted}

    @property
    def readout(self) -> Readout:
        return self.unit_kind.readout(self.blueprint, self.appraisals)

    @cached_property
    def sheet(self) -> Sheet:
        return _sheet(self.kind, json.dumps([self.spec, self.appraised]))

    def where_to_state(self, piece: Component | Section | None) -> str:
        """The page on which a GM gives a figure that this piece lacks."""
        route, *numbers = self.unit_kind.page_to_state(self.blueprint, piece)
        return reverse(route, args=[self.campaign_id, self.pk, *numbers])


@lru_cache(maxsize=512)
def _sheet(key: str, source: str) -> Sheet:
    """Laying one out takes a millisecond, and a roster has many. The arguments are all that it depends on."""
    kind, (spec, appraised) = kinds()[key], json.loads(source)
    return kind.sheet(kind.design_class.from_data(spec), appraisals_from(appraised))


class ItemPrice(InCampaign):
    """The GM's figures for something that the equipment list lacks. The price holds once it is listed."""

    key = models.TextField()
    name = models.TextField()
    price = models.PositiveBigIntegerField()
    slots = models.PositiveSmallIntegerField("slots one fills", default=1, validators=between(1, 24))
    tons = models.DecimalField(max_digits=6, decimal_places=3, default=0, validators=between(0, 100))
    per_ton = models.PositiveSmallIntegerField(null=True, validators=between(1, 1000))

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(name="one_price_of_an_item", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.name

    @property
    def figures(self) -> dict[str, int | str | None]:
        return {"price": self.price, "slots": self.slots, "tons": str(self.tons), "per_ton": self.per_ton}


class DesignImport(InCampaign):
    """An upload or another campaign's library on its way into the library, and afterwards its report."""

    IS_EXPORTED = False
    DUE_KIND = "import"

    name = models.TextField()
    uploads = models.JSONField()  # [{"name": as uploaded, "stored": in the default storage}]
    designs_to_copy = models.JSONField(default=list)  # In place of uploads: ids in the other campaign.
    takes_other_units = models.BooleanField(default=False)  # U1: as plain designs.
    total = models.PositiveIntegerField()
    read = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    unpriced = models.PositiveIntegerField(default=0)
    skipped = models.JSONField(default=list)  # [{"file": ..., "reason": ...}]
    is_finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:import", args=[self.campaign_id, self.pk])

    @property
    def is_a_copy(self) -> bool:
        return not self.uploads

    @property
    def is_cancelled(self) -> bool:
        return self.is_finished and self.read < self.total


class Refresh(InCampaign):
    """Which catalogue a campaign's derived figures come from, and how far it has got in taking that up."""

    DUE_KIND = "refresh"
    IS_EXPORTED = False  # So a campaign that is loaded from a file is refreshed.

    version = models.CharField(max_length=64)
    last_design = models.PositiveBigIntegerField(default=0)  # The id. They are taken in that order.
    is_finished = models.BooleanField(default=False)
    # Library designs that the log has yet to mention: those that got a price, and those with other changes.
    priced = models.PositiveIntegerField(default=0)
    amended = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "refreshes"
        constraints = [models.UniqueConstraint(name="one_refresh_of_a_campaign", fields=["campaign"])]

    def __str__(self) -> str:
        return f"refresh to {self.version}"
