"""A V5 fight at a glance."""

from assistant.game_page import FightRow, FightView
from assistant.games.v5.display import card
from assistant.games.v5.replies.sheets import conditions
from models.display import Gauge
from models.v5.commands.conflict import NextTurn, Pass
from models.v5.sheet import Sheet
from models.v5.table import Exit, Side, Stance, V5Scene, V5Table
from rules.v5.fights import order_of_action

EXITS = {Exit.CONCEDES: "conceded", Exit.ESCAPES: "escaped", Exit.FALLS: "down"}
STANCES = {Stance.ENGAGED: "engaged", Stance.RANGED: "ranged", Stance.CLOSING: "closing"}


def fight(table: V5Table) -> FightView | None:
    """The fighters in order of action, or None if there is no fight."""
    scene = table.scene
    if not scene.turn:
        return None
    gone = [sheet for name in scene.out if name not in scene.sides and (sheet := table.find(name))]
    rows = [_row(sheet, scene) for sheet in (*order_of_action(table), *gone)]
    return FightView(f"Turn {scene.turn}", rows, {"Next turn": NextTurn()})


def _row(sheet: Sheet, scene: V5Scene) -> FightRow:
    who = sheet.name
    is_out = who not in scene.sides or sheet.out_of_action
    stance = STANCES.get(scene.stances.get(who, Stance.OTHER), "")
    holds = [f"holds {scene.holds[who]}"] if who in scene.holds else []
    holds += [f"held by {holder}" for holder in scene.holders(who)]
    health = next(gauge for gauge in card(sheet).gauges if gauge.label == "Health")
    marks = tuple(box for box in health.boxes if box != "empty")
    return FightRow(
        name=who,
        is_opponent=scene.sides[who] is Side.OPPONENTS if who in scene.sides else sheet.npc,
        state="out" if is_out else "acted" if who in scene.acted else "waiting",
        note=EXITS[scene.out.get(who, Exit.FALLS)] if is_out else ", ".join(holds) or stance,
        conditions=conditions(sheet),
        health=health,
        wounds=Gauge(label="Wounds", text=f"{len(marks)} marked" if marks else "unhurt", boxes=marks),
        end_turn=Pass(character=who),
    )
