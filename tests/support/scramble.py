"""Scramble, a made-up game: 2d6 plus Grip, and two moves a turn."""

from msgspec import Struct

from topout_rules import RuleSet
from topout_rules.core.checks import FAILURE, FALL, Check, Outcome
from topout_rules.core.dice import Dice
from topout_rules.core.game_parts import Cell, Column, Cost, Turn, Vocabulary
from topout_rules.core.units import FEET
from topout_rules.fields import kinds


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    grip: int = 1


class TwoMoves(Turn):
    field = kinds.count("spent", "Moves spent", high=2)

    def after(self, house, spent, cost):
        spent += 2 if cost is Cost.TURN else 1
        return spent if spent <= 2 else None

    def left(self, house, spent):
        return f"{2 - spent} of 2 moves"

    def price(self, house, cost):
        return "both moves" if cost is Cost.TURN else "a move"


class GripCheck(Check, frozen=True):
    def outcome(self, roll, second):
        margin = roll.total + self.modifier - self.target
        if margin >= 0:
            return Outcome("surge", 2) if margin >= 3 else Outcome("scrape", 1)
        return FALL if margin <= -4 else FAILURE

    def what_to_roll(self):
        return f"2d6 {self.dice.bonus:+d}"

    def needs(self):
        return str(self.target - self.modifier)

    def working(self, result):
        return f"{result.outcome.name} against Risk {self.target}; {result.roll.working('Grip')}"


class Scramble(RuleSet):
    name = "scramble"
    title = "Scramble"
    unit = FEET
    turn = TwoMoves()
    sheet = Sheet
    sheet_fields = kinds.on_sheet(kinds.bonus("grip", "Grip", "added to 2d6", main=True))
    words = Vocabulary(target="Risk", target_in_full="Risk")
    columns = (Column("Grip", "Added to 2d6.", lambda board, climber: Cell(f"{climber.sheet.grip:+d}")),)
    help = "Roll 2d6 plus Grip against the Risk. Meet it for 5 ft, or beat it by 3 for 10 ft. Miss by 4 and fall."
    arms_reach = 5.0
    haul_distance = 20.0

    def difficulty(self, house, section, on_rope):
        risk = 4 + section.row + len(section.conditions) if section.target is None else section.target
        return min(risk, 5) if on_rope else risk, 0

    def climb_check(self, board, creature, section, on_rope, influences):
        risk = self.difficulty(board.house, section, on_rope)[0]
        modifier = sum(influence.modifier + influence.edge for influence in influences)
        return GripCheck(Dice(2, 6, creature.sheet.grip), risk, modifier, influences)

    def distance(self, board, creature, grade):
        return 5.0 * grade

    def fall_damage(self, board, creature, drop):
        return Dice(int(drop // 10), 4)
