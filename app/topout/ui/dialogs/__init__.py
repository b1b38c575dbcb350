"""Dialogs are frozen: a key gives the next one to show, or None to close."""
