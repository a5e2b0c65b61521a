from django.urls import path

from campaign.notices import views

urlpatterns = [
    path("notifications/", views.index, name="notifications"),
    path("notifications/count/", views.waiting_count, name="waiting_count"),
    path("notifications/mail/test/", views.test_mail, name="test_mail"),
    path("notifications/discord/", views.webhook, name="webhook"),
    path("notifications/discord/test/", views.test_webhook, name="test_webhook"),
    path("notifications/discord/remove/", views.remove_webhook, name="remove_webhook"),
]
