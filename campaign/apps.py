from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign import registry
        from campaign.extension import EXTENSION

        registry.register(self.label, EXTENSION)
