"""Topout: a terminal tracker for running a climbing scene."""
