from django.urls import path

from campaign.discord import views

urlpatterns = [
    path("notifications/play/", views.set_up_page, name="discord"),
    path("notifications/play/again/", views.try_again, name="resend_to_discord"),
    path("notifications/play/unlink/", views.unlink, name="unlink_discord"),
]
