"""The games. Each is one folder, and one line here. The first is the default."""

from topout_rules.core import register
from topout_rules.games.artifact.rules import Artifact
from topout_rules.games.combined.rules import Combined
from topout_rules.games.fifth_edition.rules import FifthEdition
from topout_rules.games.pathfinder.rules import Pathfinder
from topout_rules.games.unbound.rules import Unbound

register(Combined())
register(Unbound())
register(Artifact())
register(FifthEdition())
register(Pathfinder())
