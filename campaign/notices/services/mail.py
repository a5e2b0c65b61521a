"""Sending one mail, and saying why it could not be sent."""

import logging
from email.utils import make_msgid
from smtplib import (
    SMTPAuthenticationError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPSenderRefused,
)
from ssl import SSLCertVerificationError
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from campaign.models import Campaign, User
from campaign.notices.letters import Letter
from campaign.notices.services.mail_links import StopLink
from campaign.rules.notices import SendResult, SendStatus

logger = logging.getLogger(__name__)

FIRST_PERMANENT_SMTP_CODE = 500
_SERVER_PROBLEMS: dict[type[Exception], str] = {
    SMTPAuthenticationError: "The mail server refused this site’s password.",
    SMTPNotSupportedError: "The mail server does not offer the STARTTLS or sign-in that this site uses.",
    SMTPSenderRefused: "The mail server refused this site’s sender address, or wants a password first.",
    SSLCertVerificationError: "This site does not trust the mail server’s certificate.",
    UnicodeEncodeError: "This site’s name and password for the mail server must be plain ASCII.",
}


def send(user: User, letter: Letter, *, campaign: Campaign) -> SendResult:
    address = user.confirmed_email
    return send_to(address, letter, stop=StopLink(user, address, campaign))


def send_to(address: str, letter: Letter, *, stop: StopLink | None = None) -> SendResult:
    message = EmailMessage(
        letter.subject,
        f"{letter.body}\n",
        to=[address],
        headers={
            "Auto-Submitted": "auto-generated",
            "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
        },
    )
    if stop:
        message.body = f"{message.body}\n-- \nStop all mail {stop.what}:\n{stop.url}\n"
        message.extra_headers |= {
            "List-Unsubscribe": f"<{stop.url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
    return _deliver([message])


def check_server() -> SendResult:
    """Connects and signs in, but sends nothing."""
    return _deliver([])


def _deliver(messages: list[EmailMessage]) -> SendResult:
    try:
        with get_connection() as server:
            server.send_messages(messages)
    except SMTPRecipientsRefused as refusal:
        is_final = all(code >= FIRST_PERMANENT_SMTP_CODE for code, _ in refusal.recipients.values())
        return SendResult(
            SendStatus.REFUSED if is_final else SendStatus.FAILED, "The mail server refused the address."
        )
    except (OSError, UnicodeEncodeError) as error:  # Every error of smtplib and of ssl is an OSError.
        logger.warning("Could not send mail: %s: %s", type(error).__name__, error)
        otherwise = "The mail server could not be reached, or would not take the message."
        return SendResult(SendStatus.FAILED, _SERVER_PROBLEMS.get(type(error), otherwise))
    except ValueError:
        return SendResult(SendStatus.REFUSED, "That is not a valid email address.")
    return SendResult(SendStatus.SENT)
