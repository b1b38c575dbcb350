"""The commands, grouped by the part of the game that they carry out."""
