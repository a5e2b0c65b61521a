import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.armies import Army
from campaign.models.base import InCampaign
from campaign.models.users import User


class Membership(InCampaign):
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_membership", fields=["campaign", "user"])]

    def __str__(self) -> str:
        return str(self.user)

    @cached_property
    def deputy_for(self) -> frozenset[int]:
        """The ids of the armies."""
        return frozenset(post.army_id for post in self.deputy_posts.all())

    @property
    def is_visitor(self) -> bool:
        """Someone with no account, who is trying a sample."""
        return self.campaign.is_sample and self.user.is_guest

    def plays(self, army: Army) -> bool:
        """As its player, or as a deputy of its player."""
        return army.player_id is not None and (army.player_id == self.user_id or army.pk in self.deputy_for)

    def answers_for(self, army: Army) -> bool:
        return self.is_gm or self.plays(army)

    def commands(self, army: Army) -> bool:
        """Whether pages offer them its orders. Nobody gives any in an archived campaign."""
        return self.answers_for(army) and not self.campaign.is_archived

    @property
    def may_rule(self) -> bool:
        """Whether pages offer them what a GM can change."""
        return self.is_gm and not self.campaign.is_archived

    def sees(self, army: Army) -> bool:
        return self.is_gm or not army.is_hidden


class Deputy(InCampaign):
    """W9: a member whom an army's player lets act for it too."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="deputies")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="deputy_posts")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "deputies"
        constraints = [models.UniqueConstraint(name="deputy_once", fields=["army", "member"])]

    def __str__(self) -> str:
        return str(self.member)

    def may_be_ended_by(self, member: Membership) -> bool:
        return member.is_gm or member.user_id == self.army.player_id or member.pk == self.member_id


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(InCampaign):
    IS_EXPORTED = False

    token = models.CharField(max_length=32, unique=True, default=new_token)
    as_gm = models.BooleanField(default=False)
    is_revoked = models.BooleanField(default=False)
    # In a loaded campaign: whose place it gives, to one person.
    stand_in = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    army = models.ForeignKey(Army, models.CASCADE, null=True, related_name="+")  # It hands this one over.

    # Links from before these limits existed have neither.
    expires_at = models.DateTimeField(null=True)
    most_uses = models.PositiveSmallIntegerField(null=True)
    used_by = models.ManyToManyField(User, related_name="+")

    def __str__(self) -> str:
        return "co-GM invitation" if self.as_gm else "player invitation"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def uses_left(self) -> int | None:
        return None if self.most_uses is None else max(self.most_uses - self.used_by.count(), 0)

    @property
    def why_ended(self) -> str | None:
        """Completes “This invitation …”, for one that will never work again."""
        if self.uses_left == 0:
            return "has been used up"
        if self.is_revoked:
            return "has been revoked"
        if self.expires_at and self.expires_at <= timezone.now():
            return "has expired"
        if self.army and not self.army.awaits_a_player:
            return f"was for {self.army}, which no longer needs a player"
        return None

    @property
    def is_suspended(self) -> bool:
        """Until the campaign is brought back. Someone who played in it may still come back to read it."""
        return self.campaign.is_archived and not self.stand_in_id

    @property
    def is_open(self) -> bool:
        return not self.why_ended and not self.is_suspended
