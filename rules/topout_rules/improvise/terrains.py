"""What an improvised wall is made of: each terrain's stretches, cruxes, hazards and stakes, and the weather."""

from msgspec import Struct

from topout_rules.fields import choice, word


class Stretch(Struct, frozen=True):
    name: str
    angle: int | str = 90
    large_holds: bool = False
    condition: str = ""


class Peril(Struct, frozen=True):
    """A hazard, in no game's terms."""

    name: str
    text: str
    who: str = "wall"
    damage: str = ""
    """With none, it hinders the next climb instead."""


class Terrain(Struct, frozen=True):
    title: str
    usual_metres: int
    lower: tuple[Stretch, ...]
    middle: tuple[Stretch, ...]
    cruxes: tuple[Stretch, ...]
    upper: tuple[Stretch, ...]
    perils: tuple[Peril, ...]
    other_way: str
    """An easier one over its crux."""
    its_price: str
    """Read aloud when somebody has paid for taking that."""
    clock: str
    """The name of its time limit."""
    too_late: str
    goal: str = "top"
    is_rock: bool = False
    """A game's built-in hazards, which are all of rock, fit it."""
    aside: str = ""

    @property
    def label(self) -> str:
        return f"{self.title} ({self.aside})" if self.aside else self.title


class Weather(Struct, frozen=True):
    label: str
    title: str
    """With {} for the terrain."""
    condition: str = ""
    """What it leaves on every section."""
    peril: Peril | None = None
    other_name: str = ""


# fmt: off
TERRAINS = {
    "castle": Terrain(
        "Castle wall", 20,
        (Stretch("Battered footing", 75, True), Stretch("Rubble bank", 60, True, "loose")),
        (Stretch("Ivy", 90, True), Stretch("Weathered courses"), Stretch("Arrow slits", 90, True),
         Stretch("Buttress", 75), Stretch("Old scaffold holes", 90, True)),
        (Stretch("Machicolations", "overhang", True), Stretch("Dressed ashlar", 90, False, "smooth")),
        (Stretch("Parapet", 90, True), Stretch("Battlements", 90, True)),
        (Peril("Loose coping", "A stone tips off the parapet and comes down end over end.", damage="1d6"),
         Peril("Passing sentry", "A lantern moves along the walk above. Nobody dares to stir.")),
        "Iron spikes", "The spikes make good holds, and they are sharp.",
        "The patrol", "The patrol comes back along the wall, and sees everything.",
    ),
    "cliff": Terrain(
        "Cliff", 35,
        (Stretch("Scree foot", 60, True, "loose"), Stretch("Boulders", 60, True), Stretch("Low slabs", 60)),
        (Stretch("Long crack", 90, True), Stretch("Grey slab", 75), Stretch("Chimney", 90, True),
         Stretch("Open face"), Stretch("Broken ribs", 75, True)),
        (Stretch("The roof", "overhang", True), Stretch("Blank headwall", 90, False, "smooth")),
        (Stretch("Heather slope", 60), Stretch("Summit blocks", 75, True)),
        (Peril("Nesting birds", "They burst from a crack, all beak and wing.", "leader", "1d4"),
         Peril("Stonefall", "Something lets go high above, and rattles down the face.", damage="1d6")),
        "Gorse gully", "The gorse gives plenty to hold, and all of it is thorns.",
        "Cloud", "Cloud closes over the face, and the way on is lost.",
        is_rock=True,
    ),
    "tree": Terrain(
        "Great tree", 25,
        (Stretch("Root buttresses", 60, True), Stretch("Mossy bole", 75, False, "slick")),
        (Stretch("Furrowed bark"), Stretch("First boughs", 75, True), Stretch("Hanging vines", 90, True),
         Stretch("Bracket fungus", 90, True), Stretch("The fork", 75)),
        (Stretch("The great burl", "overhang", True), Stretch("Lightning scar", 90, False, "smooth")),
        (Stretch("Crown", 75, True), Stretch("Thin branches", 75)),
        (Peril("Wasps", "A hand goes into the wrong hollow.", "leader", "1d4"),
         Peril("Rotten limb", "A dead branch breaks away and crashes through the others.", damage="1d6")),
        "Thorn vine", "The vine bears any weight, and draws blood for it.",
        "The hive", "The hive wakes, and the air is black with wings.",
    ),
    "pit": Terrain(
        "Pit", 15,
        (Stretch("Heaped bones", 60, True, "loose"), Stretch("Muddy sides", 75, False, "wet")),
        (Stretch("Packed earth"), Stretch("Tree roots", 90, True), Stretch("Old timbers", 90, True)),
        (Stretch("Undercut", "overhang", True), Stretch("Clay band", 90, False, "slick")),
        (Stretch("Crumbling lip", 75, True, "loose"), Stretch("The rim", 75, True)),
        (Peril("Falling earth", "The rim sags, and soil and stones pour down.", damage="1d4"),),
        "Old stakes", "The stakes are as good as rungs, but for their points.",
        "The trappers", "Voices come to the rim: whoever dug this is back.",
        aside="climbing out",
    ),
    "shaft": Terrain(
        "Shaft", 25,
        (Stretch("Spoil heap", 60, True, "loose"), Stretch("Sump wall", 75, False, "wet")),
        (Stretch("Pit props", 90, True), Stretch("Hewn rock"), Stretch("Rusted rungs", 90, True),
         Stretch("Ore seam", 75)),
        (Stretch("Where it bells out", "overhang", True), Stretch("Flowstone", 90, False, "slick")),
        (Stretch("Brick collar", 90, True), Stretch("Winch timbers", 75, True)),
        (Peril("Bats", "A colony pours up the shaft, thick as smoke."),
         Peril("Rotten prop", "A beam splits, and drops past in pieces.", damage="1d6")),
        "Frayed cable", "The cable is easy to grip, and bristles with broken wire.",
        "The lamp", "The last of the oil goes, and the dark is complete.",
        goal="bottom", is_rock=True,
        aside="climbing down",
    ),
    "rigging": Terrain(
        "Ship's rigging", 25,
        (Stretch("Rail and chains", 60, True), Stretch("Lower shrouds", 75, True)),
        (Stretch("Ratlines", 75, True), Stretch("Topmast shrouds", 75), Stretch("Tarred stay"),
         Stretch("Furled sail", 90, True)),
        (Stretch("Futtock shrouds", "overhang", True), Stretch("Bare pole", 90, False, "smooth")),
        (Stretch("Crosstrees", 75, True), Stretch("Crow's nest", 90, True)),
        (Peril("Heavy roll", "The ship lies over, and the sea is suddenly straight below."),
         Peril("Swinging block", "A line parts, and its block comes round at head height.", "leader", "1d6")),
        "Running halyard", "The halyard gives a quick lift, and skins both palms.",
        "The reef", "There is a long grinding from below, and the masts lean over.",
    ),
    "ice": Terrain(
        "Frozen waterfall", 25,
        (Stretch("Snow cone", 45, True), Stretch("Frozen spray", 60, True, "slick")),
        (Stretch("Blue ice", 75, False, "slick"), Stretch("Cauliflower ice", 75, True), Stretch("Rock rib", 90, True),
         Stretch("Frozen steps", 60, False, "slick")),
        (Stretch("The pillar", 90, False, "slick"), Stretch("Icicle fringe", "overhang", True)),
        (Stretch("Snow slope", 60, True), Stretch("Cornice", 75, True, "loose")),
        (Peril("Falling icicles", "A crack like a whip, and a row of them lets go.", damage="1d6"),
         Peril("Spindrift", "Fine snow pours down the ice, into eyes and sleeves.")),
        "Meltwater groove", "The groove has steps in it, under water that burns with cold.",
        "The thaw", "The sun finds the ice, and the whole fall starts to come down.",
    ),
    "house": Terrain(
        "Town house", 15,
        (Stretch("Rain barrel", 75, True), Stretch("Lean-to roof", 45)),
        (Stretch("Drainpipe", 90, True), Stretch("Brickwork"), Stretch("Shutters", 90, True),
         Stretch("Trellis", 90, True)),
        (Stretch("The eaves", "overhang", True), Stretch("Fresh plaster", 90, False, "smooth")),
        (Stretch("Slates", 45, False, "loose"), Stretch("Gable", 60)),
        (Peril("Sliding slates", "A row of slates skates off the roof.", damage="1d4"),
         Peril("Lit window", "A candle appears behind the glass, an arm's length away.", "leader")),
        "Hot flue", "The flue's brackets make a ladder, and a fire is lit below.",
        "The watch", "The watch turns into the street, and a whistle blows.",
    ),
    "cave": Terrain(
        "Cavern wall", 25,
        (Stretch("Breakdown pile", 60, True), Stretch("Mud bank", 60, False, "wet")),
        (Stretch("Stalagmites", 75, True), Stretch("Narrow rift", 90, True), Stretch("Scalloped wall"),
         Stretch("Rimstone steps", 75, True, "wet")),
        (Stretch("Stone curtain", "overhang", True), Stretch("Flowstone", 90, False, "slick")),
        (Stretch("High gallery", 60), Stretch("Passage mouth", 75, True)),
        (Peril("Guttering light", "A draught takes the flame, and the holds go with it."),
         Peril("Broken stalactite", "A spike of stone drops out of the dark.", "leader", "1d6")),
        "Crystal vein", "The crystals stand out like pegs, and cut like glass.",
        "The sleeper", "Something very large stops snoring.",
        is_rock=True,
    ),
    "tower": Terrain(
        "Tower", 30,
        (Stretch("Splayed plinth", 75, True), Stretch("Porch roof", 45)),
        (Stretch("Creeper", 90, True), Stretch("Crumbling mortar"), Stretch("Stair windows", 90, True),
         Stretch("String course", 90, True), Stretch("Lightning rod")),
        (Stretch("Corbels", "overhang", True), Stretch("Glazed tiles", 90, False, "smooth")),
        (Stretch("Belfry louvres", 90, True), Stretch("Balustrade", 90, True)),
        (Peril("The bell", "It strikes the hour, and the stone hums under every hand."),
         Peril("Cracked waterspout", "A carved head comes away at the neck.", "leader", "1d6")),
        "Briar rose", "The old briar holds fast, and so do its thorns.",
        "The guard", "The new guard comes on duty, and looks over the edge.",
    ),
}

WEATHERS = {
    "fair": Weather("Fair", "{}"),
    "rain": Weather("Rain", "{} in the rain", "wet"),
    "wind": Weather("High wind", "{} in a gale", "", Peril("Gust", "The wind gets under every cloak, and pulls."),
                    other_name="gale"),
    "frost": Weather("Frost", "{} in a frost", "slick", Peril("Numb fingers", "The cold has got into the bone.")),
    "night": Weather("Darkness", "{} by night", peril=Peril("Lost holds", "The moon goes in, and it is all by feel.")),
    "storm": Weather("Storm", "{} in a storm", "wet", Peril("Squall", "The rain comes sideways, hard as gravel.")),
}
# fmt: on


def terrain_called(typed: object) -> str:
    """By its key or its label."""
    labels = {word(label): name for name, one in TERRAINS.items() for label in (one.label, one.title)}
    return labels.get(word(typed)) or choice(tuple(TERRAINS))(typed)


def weather_called(typed: object) -> str:
    """Also by what it does. "wet" is the first weather that leaves the rock so."""
    labels = {
        word(label): name
        for name, one in reversed(WEATHERS.items())
        for label in filter(None, (one.label, one.condition, one.other_name))
    }
    return labels.get(word(typed)) or choice(tuple(WEATHERS))(typed)
