"""The wall's picture. The rock is painted once, and only what moves is laid over it for each step."""

from topout.render.panels.wall.motion import STILL as STILL, Motions as Motions, motions_of as motions_of
from topout.render.panels.wall.picture import wall_panel as wall_panel
