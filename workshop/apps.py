from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "workshop"

    def ready(self) -> None:
        from campaign import registry
        from workshop.extension import EXTENSION

        registry.register(self.label, EXTENSION)
