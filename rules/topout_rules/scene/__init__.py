"""Scenes and parties, read from their files' TOML."""
