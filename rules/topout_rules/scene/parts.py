"""Reading one table of a scene file under one game, and noting the keys that it has no use for."""

from collections.abc import Mapping

from topout_rules.core.fields import Kind, Values
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.units import Unit
from topout_rules.fields import readers
from topout_rules.fields.catalogue import all_fields, fields_of, no_use_for
from topout_rules.fields.key_values import read_values, spellings, standard_keys
from topout_rules.refusal import Refusal, shown
from topout_rules.scene.toml_lists import require


class PartReader:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._unused: dict[str, None] = {}

    def read(self, kind: Kind, table: Mapping[str, object], unit: Unit, required: str = "") -> Values:
        """Other games' keys are checked and kept. `unit` is that of the table's bare lengths."""
        for key in map(readers.key, table):
            if kind != "scene" and key in (*all_fields(self.rules, "scene"), "party"):
                raise Refusal(f"the key {shown(key)} belongs at the top of the file, above every table.")
        fields = all_fields(self.rules, kind, [readers.key(key) for key in table])
        keys = standard_keys(table.items(), spellings(f for f in fields.values() if f.stage not in ("play", "command")))
        if required:
            require(keys, required)
        values = read_values(fields, keys, None if unit == self.rules.unit else unit)
        self._unused |= {key: None for key, value in values.items() if value and key not in fields_of(self.rules, kind)}
        return values

    def read_own(self, kind: Kind, table: Mapping[str, object], unit: Unit, required: str = "") -> Values:
        """Other games' keys are checked and dropped."""
        own = fields_of(self.rules, kind)
        return {key: value for key, value in self.read(kind, table, unit, required).items() if key in own}

    def own(self, kind: Kind, values: Values) -> Values:
        """Of values that have been read, those that this game has a use for."""
        own = fields_of(self.rules, kind)
        self._unused |= {key: None for key, value in values.items() if value and key not in own}
        return {key: value for key, value in values.items() if key in own}

    def notices(self) -> list[str]:
        return [no_use_for(self.rules, self._unused)] if self._unused else []
