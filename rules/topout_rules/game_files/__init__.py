"""Games that are one page of TOML. Nothing here is imported until such a game is wanted."""

from topout_rules.game_files.reading import Mistakes as Mistakes, game_held_as as game_held_as, game_in as game_in
from topout_rules.game_files.trial import review as review, try_out as try_out
