"""The equipment and systems that we have figures for."""
