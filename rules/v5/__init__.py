"""The rules of Vampire: The Masquerade, fifth edition."""

from models.v5.commands.beast import Rouse
from models.v5.commands.modifiers import ExplainPool
from models.v5.results import Purpose
from models.v5.table import V5Table
from rules.calls import CALL_RULES
from rules.roster import SHARED_RULES
from rules.rulebook import Rulebook, rules_in_package
from rules.v5 import amendments
from rules.v5.aftermath import with_aftermath
from rules.v5.explanations import explain_pool
from rules.v5.power_costs import with_named_power

RULEBOOK: Rulebook = Rulebook(
    table=V5Table,
    amendable=frozenset({Purpose.POOL, Purpose.TRACKER, Purpose.FRENZY, Purpose.CONFLICT}),
    recount=amendments.recount,
    checks=(Rouse(forced=True), Rouse(forced=True, oblivion=True)),
    rules=SHARED_RULES
    | CALL_RULES
    | {kind: with_aftermath(with_named_power(rule)) for kind, rule in rules_in_package(__name__).items()}
    | {ExplainPool: lambda table, command, dice: explain_pool(RULEBOOK, table, command)},
)
