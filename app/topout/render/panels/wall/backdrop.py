"""Paints all that stays still: the sky, the rock with its grip and its ways, and the ledges."""

from functools import cache
from itertools import repeat

from topout.render import mix
from topout.render.panels.marks import HARD_MOVE, STRETCH_END, TRAVERSE
from topout.render.panels.wall.canvas import FOOTING, ROCK, Canvas
from topout.render.panels.wall.route import Route
from topout.render.panels.wall.scenery import FLAG, GRIPS, LINES, PLAIN_LINE, Material, Prop, Strewn, Terrain, Weather
from topout_rules import SectionView

_SHADES = 8
_DARK, _CHALK, _WARNING = "#0d0c14", "#d8d2c0", "#ffb05a"
_PROPS_APART, _LABEL_ROWS = 9, 3


class Painter:
    def __init__(self, canvas: Canvas, route: Route, terrain: Terrain, weather: Weather, has_grip: bool) -> None:
        self.canvas, self.route, self.terrain, self.weather, self.has_grip = canvas, route, terrain, weather, has_grip

    def paint(self, goal: str) -> None:
        """From the back to the front."""
        self._air()
        flag = FLAG if goal == "top" else FLAG._replace(place="horizon", side="right", shift=(-4, 0))
        self._props([*self.terrain.props, flag], "horizon", "sky", "air")
        self._far_side()
        for row, section in self.route.sections.items():
            rocks = [section.along(way.name) for way in section.ways] or [section]
            for rock, lane in zip(rocks, self.route.lanes_at(row, section), strict=True):
                self._rock(row, rock, lane)
                self._path(row, section, rock, lane)
        self._props([*self.terrain.props, flag], "face", "top")
        self._footings()

    def _air(self) -> None:
        """Of 256 colours, too few are dark for the sky to fade."""
        canvas, weather, form = self.canvas, self.weather, self.terrain.form
        for place, row in enumerate(canvas.rows):
            if form == "cave" or (form == "shaft" and row < self.route.scale.top_row):
                canvas.fill(row, _DARK)
                continue
            up = place / len(canvas.rows) if canvas.colouring.colours == "all" else 1
            canvas.fill(row, mix(weather.horizon, weather.zenith, up))
            self._strew(row, range(canvas.width), weather.strewn, weather.strewn.colour)
        if form != "cave" and not self.route.is_small and (form != "shaft" or self.route.scale.top_row in canvas.rows):
            self._props([Prop("sky", "right", weather.emblem, shift=(0, -1))], "sky")

    def _strew(self, row: int, columns: range, strewn: Strewn, colour: str) -> None:
        first = int(strewn.apart * (0.38 * row + 0.4 * _chance(row, strewn.apart))) % strewn.apart
        for x in range(first, columns.stop, strewn.apart):
            self.canvas.sign(row, x, strewn.sign * (x in columns), colour)

    def _props(self, props: list[Prop], *places: str) -> None:
        for prop in (prop for prop in props if prop.place in places):
            for columns, foot in self._sites(prop):
                pixels = [
                    (row * len(columns))[: len(columns)] if prop.side == "all along" else row for row in prop.pixels
                ]
                spare = len(columns) - len(pixels[0])
                left = columns.start + {"middle": spare // 2, "right": spare}.get(prop.side, 0)
                self.canvas.stamp(pixels, left + prop.shift[0], foot + prop.shift[1], prop.wash)

    def _sites(self, prop: Prop) -> list[tuple[range, int]]:
        """The columns that it lies within, and its lowest pixel, for each place where it is drawn."""
        route, across = self.route, range(self.canvas.width)
        rows = [
            row
            for band in route.bands.values()
            for row in band[1 : -2 - _LABEL_ROWS * (prop.place == "air") : _PROPS_APART]
        ]
        is_under_a_roof = route.wall.sections[-1].steepness < 2 and prop.side == "all along"
        return {
            "horizon": [(across, 0)],
            "sky": [(across, 2 * self.canvas.rows.stop - len(prop.pixels))],
            "air": [(range(route.face_at(row).stop, route.far_side.start), 2 * row) for row in rows],
            "face": [(route.face_at(row), 2 * row + 1) for row in rows if self._is_bare(row)],
            "top": [(route.face_at(route.scale.top_row), 2 * route.scale.top_row)] * (not is_under_a_roof),
        }[prop.place]

    def _is_bare(self, row: int) -> bool:
        """Whether a window there would hide nothing, and not be in a roof."""
        section = self.route.sections[row]
        return (
            section.steepness > 1
            and len(section.ways) in (0, 2)
            and len(self.route.face_at(row)) > 8 + 4 * len(section.ways)
        )

    def _far_side(self) -> None:
        columns, face = self.route.far_side, self.terrain.face
        shades = _shades(face, (self.weather.strewn,))
        for row in self.canvas.rows if self.terrain.form == "cave" else self.route.rock_rows:
            for y in (2 * row, 2 * row + 1):
                self.canvas.paint(y, columns, (shades[int(1.3 + _grain(face, x, y))] for x in columns), ROCK)

    def _rock(self, row: int, rock: SectionView, lane: range) -> None:
        """It is lit from the right, and dark beneath a ledge or an overhang."""
        material = self.terrain.slope if rock.steepness < 2 and not rock.traverse else self.terrain.face
        names = [*[rock.holds] * ("smooth" not in rock.conditions), *rock.conditions] * self.has_grip
        shades = _shades(material, (*(GRIPS[name] for name in names), self.weather.strewn))
        shadow, face = (rock.steepness > 3) + 1.5 * (row + 1 in self.route.scale.rows), self.route.face_at(row)
        for y in (2 * row, 2 * row + 1):
            whole = self.route.rock_at(y)
            columns = range(
                (whole if lane[0] == face[0] else lane).start, (whole if lane[-1] == face[-1] else lane).stop
            )
            lights = (1.2 + 2.4 * (x - whole.start) / len(whole) + 1.6 * (x == whole[-1]) - shadow for x in columns)
            grains = repeat(1.4) if "smooth" in names else (_grain(material, x, y) for x in columns)
            colours = (shades[max(0, min(_SHADES - 1, int(sum(parts))))] for parts in zip(lights, grains, strict=False))
            self.canvas.paint(y, columns, colours, ROCK)
        self.canvas.sign(
            row, lane.start, (material.signs * lane.stop)[lane.start : lane.stop], self.terrain.footings[1]
        )
        for name in names:
            self._strew(row, lane, GRIPS[name], mix(shades[4], GRIPS[name].colour, 0.85))

    def _path(self, row: int, section: SectionView, rock: SectionView, lane: range) -> None:
        """A way's pipe or ivy, the end of a stretch, a traverse's arrows and a hard move."""
        canvas, scale, x = self.canvas, self.route.scale, self.route.path_at(row, section, lane)
        if section.ways:
            line = next(
                (one for one in LINES if any(word in rock.name.lower() for word in one.words.split())), PLAIN_LINE
            )
            middle, left = len(line.rows[0]) // 2, max(lane.start, x - len(line.rows[0]) // 2)
            rows = [one[middle - (x - left) : middle + lane.stop - x] for one in line.rows]
            if line.colour:
                canvas.sign(row, left, rows[row % len(rows)], line.colour)
            else:
                canvas.stamp([rows[(2 * row + 1) % len(rows)], rows[2 * row % len(rows)]], left, 2 * row)
        first, last = scale.row_of(section.start), scale.row_of(section.end)
        if len(section.stretches) < last - first and row in map(scale.row_of, section.stretches[:-1]):
            canvas.sign(row, max(lane.start, x - 2), STRETCH_END.sign * min(len(lane), 4), _CHALK)
        elif section.traverse:
            canvas.sign(row, max(lane.start, x - 1), TRAVERSE.sign * 2, _CHALK)
        if rock.hard_move and row == min(scale.row_of(rock.hard_move), last - 1):
            canvas.sign(row, x, HARD_MOVE.sign, _WARNING)

    def _footings(self) -> None:
        route, (ground, ledge, top) = self.route, self.terrain.footings
        for row in route.scale.rows:
            colour = top if row == route.scale.top_row else ledge if row else ground
            self.canvas.paint(
                2 * row - 1, route.footing_at(row), repeat(mix(colour, self.weather.horizon, 0.15)), FOOTING
            )
        self.canvas.paint(-2, range(route.width), repeat(mix(ground, _DARK, 0.5)), FOOTING)


def _chance(x: int, y: int) -> float:
    """From 0 to 1, and always the same for one place."""
    seed = x * 374761393 + y * 668265263 & 0xFFFFFFFF
    return ((seed ^ seed >> 13) * 1274126177 >> 11 & 0xFFFF) / 0x10000


@cache
def _shades(material: Material, tints: tuple[Strewn, ...]) -> list[str]:
    shades = [mix(material.dark, material.light, step / (_SHADES - 1)) for step in range(_SHADES)]
    for one in tints:
        shades = [mix(shade, mix(_DARK, one.colour, 0.4 + 0.06 * step), one.tint) for step, shade in enumerate(shades)]
    return shades


def _grain(material: Material, x: int, y: int) -> float:
    """How many shades lighter a pixel is for the block that it is in."""
    course, up = divmod(int(y + x * material.slant), material.height)
    block, along = divmod(int(x + course * (material.width // 2) - y * material.slant / 2), material.width)
    if material.slant:
        return 0.2 + 2.2 * _chance(block, course)
    return 0.8 + 2.2 * _chance(block, course) if up and along else -0.2
