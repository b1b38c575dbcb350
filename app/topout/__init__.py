"""Topout: a terminal tracker for a climbing scene."""
