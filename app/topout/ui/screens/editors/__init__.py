"""The scene editor and the party editor."""
