"""One mail, and the signed links in it."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from email.utils import make_msgid
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.models import Campaign, User
from campaign.rules.letters import Letter
from campaign.rules.notices import Outcome, Verdict, one_line

logger = logging.getLogger(__name__)

CONFIRM_DAYS = 3
FIRST_PERMANENT_SMTP_CODE = 500


@dataclass(frozen=True)
class SignedLink:
    """It needs no sign-in, does one thing, and dies when the account's address changes."""

    route: str
    lasts: timedelta | None = None

    def url(self, user: User, campaign: Campaign | None = None) -> str:
        token = signing.dumps([user.pk, _fingerprint(user), campaign and campaign.pk], salt=self.route)
        return f"{settings.SITE_URL}{reverse(self.route, args=[token])}"

    def read(self, token: str) -> tuple[User, int | None] | None:
        """Whose it is, and for which campaign."""
        try:
            user_id, fingerprint, campaign_id = signing.loads(token, salt=self.route, max_age=self.lasts)
        except signing.BadSignature:
            return None
        user = User.objects.filter(pk=user_id).first()
        return (user, campaign_id) if user and _fingerprint(user) == fingerprint else None


CONFIRM = SignedLink("confirm_email", lasts=timedelta(days=CONFIRM_DAYS))
STOP = SignedLink("stop_email")


def send(user: User, letter: Letter, *, campaign: Campaign | None = None) -> Outcome:
    stop = STOP.url(user, campaign)
    what = f"from {one_line(campaign.name)}" if campaign else "to this address"
    message = EmailMessage(
        letter.subject,
        f"{letter.body}\n\n-- \nStop all mail {what}:\n{stop}\n",
        to=[user.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
        },
    )
    try:
        message.send()
    except SMTPRecipientsRefused as refusal:
        is_final = all(code >= FIRST_PERMANENT_SMTP_CODE for code, _ in refusal.recipients.values())
        return Outcome(
            Verdict.REFUSED if is_final else Verdict.FAILED, "The mail server refused the address."
        )
    except ValueError:
        return Outcome(Verdict.REFUSED, "The address cannot be written on a mail.")
    except SMTPAuthenticationError:
        return Outcome(Verdict.FAILED, "The mail server refused this site’s password.")
    except OSError as error:  # Every other error of smtplib is one too.
        logger.warning("Could not send mail: %r", error)
        return Outcome(Verdict.FAILED, "The mail server could not be reached, or would not take the message.")
    return Outcome(Verdict.SENT)


def _fingerprint(user: User) -> str:
    """Stands for the address, which should not be readable in a link."""
    return salted_hmac("email", user.email, algorithm="sha256").hexdigest()[:16]
