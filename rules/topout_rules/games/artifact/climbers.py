"""An ordinary party, for a GM who has none to hand."""

from topout_rules.core.optional_parts import TomlTables

STOCK_CLIMBERS: TomlTables = (
    {"name": "Wren", "strength": 55, "constitution": 45, "agility": 60, "hp": 15},
    {"name": "Hald", "strength": 70, "constitution": 55, "agility": 35, "hp": 20},
    {"name": "Ysolde", "strength": 45, "constitution": 40, "agility": 45, "hp": 15},
    {"name": "Pim", "strength": 50, "constitution": 45, "agility": 50, "hp": 15},
)
