from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "workshop"

    def ready(self) -> None:
        from campaign.core import registry
        from workshop.extension import FACTORY, REPAIRS

        registry.register("repairs", REPAIRS)
        registry.register("factory", FACTORY)
