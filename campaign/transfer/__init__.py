"""Taking data in and out: spreadsheets of armies, and the campaign file."""
