"""The rules of Bloodstarved."""

from models.bloodstarved.commands import HungerCheck
from models.bloodstarved.table import BloodstarvedTable
from rules.bloodstarved import rerolls
from rules.bloodstarved.edges import with_edges_ended
from rules.calls import CALL_RULES
from rules.roster import SHARED_RULES
from rules.rulebook import Rulebook, rules_in_package

RULEBOOK = Rulebook(
    table=BloodstarvedTable,
    amendable=frozenset(rerolls.REROLLABLE),
    recount=rerolls.recount,
    checks=(HungerCheck(),),
    after_dice=frozenset({"price", "maximum", "damage", "dice", "sides", "unmeasured"}),
    rules=SHARED_RULES
    | CALL_RULES
    | {kind: with_edges_ended(rule) for kind, rule in rules_in_package(__name__).items()},
)
