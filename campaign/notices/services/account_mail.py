"""Mail about an account. It goes at once and not by an outbox: it has no campaign, and its reader waits."""

import logging
from threading import Thread

from django.conf import settings

from campaign.models import User
from campaign.notices.letters import Letter
from campaign.notices.services import mail
from campaign.notices.services.mail_links import StopLink
from campaign.rules.notices import SendStatus
from campaign.rules.refusal import Refusal

logger = logging.getLogger(__name__)

RESET_THREAD = "password reset mail"


def send_confirmation(user: User, address: str, *, link: str) -> None:
    body = (
        f"To use this address for the Stormcrow account “{user}”, open this link within "
        f"{settings.ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS} days:\n{link}\n\n"
        "You can then get news of your campaigns by mail, and reset your password if you forget it.\n"
        "If you did not ask for this, do nothing, and no news will be sent."
    )
    letter = Letter("Confirm your address for Stormcrow", body)
    outcome = mail.send_to(address, letter, stop=StopLink(user, address))
    if outcome.verdict is not SendStatus.SENT:
        raise Refusal(f"The link to confirm it was not sent. {outcome.problem}")


def require_mail_server() -> None:
    outcome = mail.check_server()
    if outcome.verdict is not SendStatus.SENT:
        raise Refusal(f"No link was sent. {outcome.problem} Ask the person who runs this server for one.")


def send_password_reset(user: User, address: str, *, link: str) -> None:
    """In the background, because a slower page, or a failure, would show that the address has an account."""
    body = (
        f"To choose a new password for the Stormcrow account “{user}”, open this link within "
        f"{settings.PASSWORD_RESET_TIMEOUT // 3600} hours:\n{link}\n\n"
        "It works once. Do not pass it on: whoever opens it can take over your account.\n"
        "If you did not ask for this, do nothing, and your password stays as it is."
    )

    def send() -> None:
        if problem := mail.send_to(address, Letter("Reset your Stormcrow password", body)).problem:
            logger.warning("The password reset link for %s was not sent. %s", user, problem)

    Thread(target=send, name=RESET_THREAD).start()
