"""A wall on the spot: as a book gives it, or made up and fitted to the party that will climb it."""

from topout_rules.improvise.fitting import (
    improvise as improvise,
    stock_party as stock_party,
    usual_height as usual_height,
)
from topout_rules.improvise.terrains import TERRAINS as TERRAINS, WEATHERS as WEATHERS
from topout_rules.improvise.wishes import (
    Wish as Wish,
    is_plain as is_plain,
    wall_for as wall_for,
    wish_fields as wish_fields,
)
