"""What a GM, or a player, is shown."""

from topout_rules.view.card import NEXT as NEXT, ROLL as ROLL, Card as Card, card_of as card_of
from topout_rules.view.climb import view_of as view_of
from topout_rules.view.help import rules_help as rules_help
from topout_rules.view.json_report import report as report
from topout_rules.view.offers import (
    Offer as Offer,
    action_for as action_for,
    offered_action as offered_action,
    offers_for as offers_for,
    offers_named as offers_named,
    players_command as players_command,
    players_offers as players_offers,
)
from topout_rules.view.players import (
    players_view as players_view,
    public_log as public_log,
    public_state as public_state,
)
from topout_rules.view.prompt import (
    REMEDIES as REMEDIES,
    Hint as Hint,
    PromptView as PromptView,
    prompt_view as prompt_view,
    way_choices as way_choices,
)
from topout_rules.view.shapes import (
    ClockView as ClockView,
    CreatureView as CreatureView,
    Heading as Heading,
    SectionView as SectionView,
    Surface as Surface,
    Term as Term,
    View as View,
    WallView as WallView,
)
from topout_rules.view.surface import surface_view as surface_view
