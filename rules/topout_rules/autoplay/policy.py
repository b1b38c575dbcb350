"""All the ways in which Space, `auto`, `onward` and the forecast differ. They share everything else."""

from enum import Enum, auto

from msgspec import Struct


class Handling(Enum):
    """What the driver does about a choice that is the GM's."""

    LEAVE = auto()
    """It plays on. The prompt has told the GM, who had a key for it."""
    ASK = auto()
    """It stops."""
    TAKE = auto()
    """It chooses for the GM."""


class Policy(Struct, frozen=True):
    interruption: Handling
    """A foe could answer the next climb, as with a Counterattack. Taken, it does."""
    hidden_foe: Handling
    """One that has no cue could act. Taken, it comes out."""
    climber_in_trouble: Handling
    """They are stuck, or their climb may drop somebody from a tie. Left, the stuck end their turn. Taken, they wait,
    and risk a fall only if nobody else can do anything."""
    asks_only_of_news: bool = False
    """The GM has seen who is in trouble and who lies in wait, and has chosen to go on."""


ONE_STEP = Policy(Handling.LEAVE, Handling.LEAVE, Handling.LEAVE)
REST_OF_THE_ROUND = Policy(Handling.ASK, Handling.LEAVE, Handling.ASK)
ONWARD = Policy(Handling.TAKE, Handling.ASK, Handling.ASK, asks_only_of_news=True)
FORECAST = Policy(Handling.TAKE, Handling.TAKE, Handling.TAKE)
