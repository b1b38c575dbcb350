"""Random scenes, and random lines of the command language to play on them."""

from hypothesis import strategies as st

from support.games import scene

NAMES = ("Ana", "Bo", "Cy", "Di")
_LINES = [
    *("next", "next", "next", "auto", "round", "round 55", "round 95", "rope top", "rope off", "rope 4", "end"),
    *("climb {a}", "descend {a}", "climb {a} 3", "rest {a}", "struck {a} 7", "letgo {a}", "heal {a}"),
    *("rescue {a} by {b}", "attack Imp {a}", "counter Imp {a}", "hazard overhang", "defence loose off"),
    *("defence impervious on", "set {a} con_cdf 50", "set {a} height top", "set {a} uses_rope no", "move {a} to 1"),
    *("remove {a}", "add climber {a}", "set section 1 length 2.2", "add section at 1 length 3 ledge"),
    *("remove section 2", "move section 1 to 2", "set scene goal bottom", "condition {a} Dazed slight 1 round"),
]

sections = st.fixed_dictionaries(
    {
        "length": st.sampled_from([0.1, 2.5, 4, 7.3, 15]),
        "angle": st.sampled_from([45, 70, 90, "overhang", "ceiling"]),
        "conditions": st.sampled_from([[], ["wet"], ["wet", "loose"]]),
        "ledge": st.booleans(),
    }
)
sheets = st.fixed_dictionaries(
    {"athletics": st.integers(0, 9), "speed": st.integers(3, 9), "constitution": st.integers(2, 50)},
    optional={"hp": st.integers(5, 30), "kit": st.booleans()},
)
scenes = st.builds(
    scene,
    rules=st.sampled_from(["combined", "unbound", "artifact"]),
    goal=st.sampled_from(["top", "bottom"]),
    section=st.lists(sections, min_size=1, max_size=4),
    climber=st.lists(sheets, min_size=1, max_size=4).map(
        lambda party: [sheet | {"name": name} for sheet, name in zip(party, NAMES, strict=False)]
    ),
    defences=st.lists(st.sampled_from(["impervious", "loose", "waterfall"]), unique=True, max_size=2),
    foe=st.just([{"name": "Imp", "reach": 5}]),
)
lines = st.builds(str.format, st.sampled_from(_LINES), a=st.sampled_from(NAMES), b=st.sampled_from(NAMES))
scripts = st.lists(lines, min_size=10, max_size=40)
