"""What a scene looks like on the players' page. No rule reads it."""

from typing import Literal

TerrainName = Literal["cliff", "tower", "castle", "house", "tree", "rigging", "ice", "cave", "shaft", "pit"]
WeatherName = Literal["fair", "rain", "wind", "frost", "night", "storm"]
