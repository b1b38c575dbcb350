"""A party of about second level, for a GM who has none to hand."""

from topout_rules.core.optional_parts import TomlTables

STOCK_CLIMBERS: TomlTables = (
    {"name": "Wren", "athletics": 7, "speed": 30, "save": 10, "hp": 26, "ac": 19},
    {"name": "Hald", "athletics": 8, "speed": 25, "save": 6, "hp": 34, "ac": 20},
    {"name": "Ysolde", "athletics": 4, "speed": 25, "save": 7, "hp": 22, "ac": 16},
    {"name": "Pim", "athletics": 5, "speed": 25, "save": 7, "hp": 28, "ac": 17},
)
