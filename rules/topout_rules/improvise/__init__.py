"""A wall made up on the spot, and fitted to the party that will climb it."""

from topout_rules.improvise.fitting import (
    improvise as improvise,
    stock_party as stock_party,
    usual_height as usual_height,
)
from topout_rules.improvise.terrains import (
    TERRAINS as TERRAINS,
    WEATHERS as WEATHERS,
    terrain_called as terrain_called,
    weather_called as weather_called,
)
