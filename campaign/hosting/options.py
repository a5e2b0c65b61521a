"""What the server's owner lets visitors do."""

from campaign.models import ServerOptions


def offers_samples() -> bool:
    return (ServerOptions.objects.first() or ServerOptions()).offers_samples


def set_offers_samples(is_offered: bool) -> None:
    ServerOptions.objects.update_or_create(pk=1, defaults={"offers_samples": is_offered})
