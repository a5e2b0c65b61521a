from django.apps import AppConfig


class AuctionsConfig(AppConfig):
    name = "auctions"

    def ready(self) -> None:
        from auctions.extension import EXTENSION, YARD
        from campaign.core import registry

        registry.register(self.label, EXTENSION)
        registry.register("yard", YARD)
