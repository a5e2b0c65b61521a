from django.urls import path

from campaign.transfer.views import campaign_file, rosters

urlpatterns = [
    path("armies/roster/download/", rosters.download_roster, name="download_roster"),
    path("armies/ledger/download/", rosters.download_ledger, name="download_ledger"),
    path("armies/<int:army_id>/roster/download/", rosters.download_roster, name="download_roster"),
    path("armies/<int:army_id>/ledger/download/", rosters.download_ledger, name="download_ledger"),
    path("gm/bring-in/", rosters.upload, name="bring_in"),
    path("gm/bring-in/template/", rosters.download_template, name="roster_template"),
    path("gm/download/", campaign_file.download_campaign, name="download"),
]
