"""Characters and monsters from sheets, exports, tables and stat blocks. `reading` is the way in."""
