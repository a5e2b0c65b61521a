"""The operator's command that tells Discord which slash commands there are."""

from campaign.config.operating import startup
from campaign.rules.words import listed


def register_commands() -> int:
    startup.prepare_folder()
    with startup.django_running():
        from campaign.discord import registration, selectors

        if not selectors.has_application():
            raise SystemExit("This site has no Discord application. Set STORMCROW_DISCORD_BOT_TOKEN first.")
        answer = registration.register()
    if answer.status in (403, 404):
        raise SystemExit("The bot’s token does not belong to the application in STORMCROW_DISCORD_CLIENT_ID.")
    if not answer.is_success:
        raise SystemExit(f"The commands were not registered. {answer.problem}")
    print(f"Registered {listed(f'/{name}' for name in registration.descriptions())}.")
    return 0
