"""The bulk of a design, which the server stores once however many campaigns have it."""

import json
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import Col
from django.db.models.sql.compiler import SQLCompiler

from campaign.rules.seals import seal_of_text

if TYPE_CHECKING:
    from campaign.models.library import Design

SHARED_COLUMNS = ("fingerprint", "weapons", "spec")


class Constructions(models.Manager["Construction"]):
    """Whoever starts or stops using a row locks it first, so none is cleared away as it is taken up."""

    def store_for(self, designs: Sequence["Design"]) -> None:
        """Point each design at a row with its values. Save the designs in the same transaction."""
        wanted = [Construction.of(design) for design in designs]
        rows = {row.seal: row for row in sorted(wanted, key=lambda row: row.seal)}
        # The update changes nothing, but it locks a row that is already there and gives its id.
        self.bulk_create(
            rows.values(), update_conflicts=True, unique_fields=["seal"], update_fields=["fingerprint"]
        )
        for design, row in zip(designs, wanted, strict=True):
            design.construction_id = rows[row.seal].pk

    def lock(self, ids: Collection[int]) -> set[int]:
        """Those of them that are still there. Every lock is taken in the order of the seals."""
        rows = self.filter(pk__in=ids).order_by("seal").select_for_update(no_key=True)
        return set(rows.values_list("pk", flat=True))

    @transaction.atomic(savepoint=False)
    def clear_away(self, ids: Collection[int]) -> None:
        """Delete those of them that no design has any more."""
        self.filter(pk__in=self.lock(ids), designs=None).only("pk").delete()


class Construction(models.Model):
    """It never changes, and only its own content finds it, so no campaign can reach another's through it."""

    seal = models.CharField(max_length=64, unique=True)  # Of all the other columns.
    fingerprint = models.CharField(max_length=64, db_index=True)
    weapons = models.JSONField()
    spec = models.JSONField()  # Last, so that SQLite reads the others without reading this.

    objects = Constructions()

    def __str__(self) -> str:
        return self.seal

    @classmethod
    def of(cls, design: "Design") -> "Construction":
        """Its keys are sorted, so that not even their order shows who stored it first."""
        text = json.dumps({name: getattr(design, name) for name in SHARED_COLUMNS}, sort_keys=True)
        return cls(seal=seal_of_text(text), **json.loads(text))


class _ConstructionCol(Col):
    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        foreign_key: Any = self.target.model._meta.get_field("construction")
        link, _ = compiler.compile(Col(self.alias, foreign_key))
        table = Construction._meta.db_table
        return f"(SELECT {self.target.column} FROM {table} WHERE {table}.id = {link})", []


class _InConstruction:
    """A field with no column of its own. Every query reads it from the row's construction, by a subquery.

    So `select_related("design")` brings a whole design, and `defer`, `only` and filters work as on any field.
    """

    generated = True  # Django leaves such a field out of every INSERT and UPDATE.

    def db_type(self, connection: BaseDatabaseWrapper) -> None:
        return None

    def get_col(self, alias: str, output_field: Any = None) -> Col:
        return _ConstructionCol(alias, self, output_field)  # type: ignore[arg-type]


class SharedJSONField(_InConstruction, models.JSONField):
    pass


class SharedCharField(_InConstruction, models.CharField):  # type: ignore[type-arg]
    pass
