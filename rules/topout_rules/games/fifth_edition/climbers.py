"""A party of about third level, for a GM who has none to hand."""

from topout_rules.core.optional_parts import TomlTables

STOCK_CLIMBERS: TomlTables = (
    {"name": "Wren", "athletics": 5, "speed": 30, "save": 5, "hp": 24, "ac": 15},
    {"name": "Hald", "athletics": 5, "speed": 30, "save": 1, "hp": 31, "ac": 17},
    {"name": "Ysolde", "athletics": 0, "speed": 30, "save": 2, "hp": 20, "ac": 12},
    {"name": "Pim", "athletics": 2, "speed": 30, "save": 2, "hp": 24, "ac": 14},
)
