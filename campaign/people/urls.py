from django.urls import path

from campaign.people.views import invitations, people

urlpatterns = [
    path("people/", people.index, name="people"),
    path("people/leave/", people.leave, name="leave"),
    path("people/<int:membership_id>/role/", people.set_role, name="set_role"),
    path("people/<int:membership_id>/remove/", people.remove, name="remove_member"),
    path("people/<int:membership_id>/invite/", invitations.invite_back, name="invite_back"),
    path("people/invite/", invitations.invite, name="invite"),
    path("people/invite/<int:army_id>/", invitations.invite_to_army, name="invite_to_army"),
    path("people/invitations/<int:invitation_id>/revoke/", invitations.revoke, name="revoke"),
]
