"""Each page's preview picture is at `preview.png` under the page's own address."""

from django.urls import path

from campaign.showcase.views import public

urlpatterns = [
    path("<slug:token>/", public.campaign, name="public_campaign"),
    path("<slug:token>/preview.png", public.campaign_picture, name="public_campaign_picture"),
    path("<slug:token>/armies/<int:army_id>/", public.army, name="public_army"),
    path("<slug:token>/armies/<int:army_id>/preview.png", public.army_picture, name="public_army_picture"),
    path("<slug:token>/armies/<int:army_id>/insignia.png", public.insignia, name="public_insignia"),
    path("<slug:token>/battles/<int:battle_id>/", public.battle, name="public_battle"),
    path(
        "<slug:token>/battles/<int:battle_id>/preview.png",
        public.battle_picture,
        name="public_battle_picture",
    ),
]
