"""Accounts, members, invitations and guests."""
