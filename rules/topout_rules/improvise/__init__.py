"""A wall made up on the spot, and fitted to the party that will climb it."""

from topout_rules.improvise.fitting import improvise, stock_party, usual_height
from topout_rules.improvise.terrains import TERRAINS, WEATHERS, terrain_called, weather_called

__all__ = ["TERRAINS", "WEATHERS", "improvise", "stock_party", "terrain_called", "usual_height", "weather_called"]
