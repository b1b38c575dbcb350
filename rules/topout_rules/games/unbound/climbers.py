"""An ordinary party, for a GM who has none to hand."""

from topout_rules.core.optional_parts import TomlTables

STOCK_CLIMBERS: TomlTables = (
    {"name": "Wren", "athletics": 4, "speed": 8, "hp": 24, "defence": 15},
    {"name": "Hald", "athletics": 3, "speed": 7, "hp": 32, "defence": 14},
    {"name": "Ysolde", "athletics": 1, "speed": 6, "hp": 22, "defence": 12},
    {"name": "Pim", "athletics": 2, "speed": 6, "hp": 26, "defence": 13},
)
