"""The grammar of a recap, and above all where a name that the GM wrote needs "the"."""

import re

_HAS_ITS_OWN = re.compile(r"(^|\s)(the|an?)\s|['’]s?\s|\d$", re.I)
"""As in "The corbels", "Bart the Thief", "Wren's ghost" and "Cultist 2"."""
_IS_NO_NOUN = re.compile(r"(where|up|down|over|under|above|below|along|behind|past|through|into|out|to|by|on) ", re.I)
"""As in "Where it bells out"."""
_PLAIN_WORDS = re.compile(r"[A-Z][a-z]+( [a-z]+)+")
"""As in "Pale bat", whose capital is only that of a label."""
_KIND_OF_FOE = re.compile(
    r"^(the|an?) |"
    r"\b(acolyte|ape|archer|assassin|bandit|bat|bear|beetle|berserker|bird|boss|brigand|bugbear|captain|centipede|crow"
    r"|cultist|demon|devil|dog|dragon|drake|eagle|elemental|gargoyle|ghost|ghoul|giant|gnoll|goblin|golem|griffon|guard"
    r"|gull|hag|harpy|hawk|hobgoblin|hound|hunter|imp|knight|kobold|lizard|lookout|mage|manticore|mephit|monk|monkey"
    r"|ogre|ooze|orc|patrol|pirate|priest|raider|rat|roc|roper|ruffian|scout|sentry|shadow|skeleton|smuggler|snake"
    r"|sniper|soldier|spider|spy|stirge|swarm|thief|thug|troll|vulture|warden|warrior|wasp|watchman|wight|witch|wizard"
    r"|wolf|wraith|wrecker|wyvern|zealot|zombie)s?$",
    re.I,
)


def the(name: str) -> str:
    """A way, a section or a clock, in the middle of a sentence."""
    if _IS_NO_NOUN.match(name):
        return f"“{name}”"
    if _HAS_ITS_OWN.search(name):
        return in_mid_sentence(name)
    return f"the {name.lower() if _PLAIN_WORDS.fullmatch(name) else name}"


def the_foe(name: str) -> str:
    """Only a name that is plainly a kind of creature gets it: "the pale bat" and "the Sentry", but "Lord Varn"."""
    name = re.sub(r"^An? (?=[a-z])", "The ", name)  # Or "A hooded figure" would be another each time.
    return the(name) if _KIND_OF_FOE.search(name) or _PLAIN_WORDS.fullmatch(name) else name


def the_clock(name: str) -> str:
    if name.casefold() in ("alarm", "the alarm"):  # Nobody speaks of "the Alarm clock".
        return "the alarm"
    return f"the clock “{name}”" if " " in name else f"the {name} clock"


def in_mid_sentence(words: str) -> str:
    return re.sub(r"^(The|An?) ", lambda first: first[0].lower(), words)


def as_a_sentence(words: str) -> str:
    """A name that the GM wrote in small letters keeps them."""
    words = re.sub(r"^(the|an?|everybody|nobody|somebody) ", lambda first: first[0].capitalize(), words)
    return words if words.removesuffix("”").endswith((".", "!", "?", "…")) else f"{words}."


def clauses(parts: list[str]) -> str:
    """They may hold lists of their own, so a comma comes before the last."""
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if parts[1:] else parts[0]
