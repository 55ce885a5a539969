"""The parts of another tool's character that last through a chronicle: experience, ties and gear."""

from assistant.games.v5.importers.draft import SheetDraft, cut_to, is_name
from models.v5.chronicle import MAX_ENTRIES, MAX_LINE, MAX_XP
from models.v5.coterie import MAX_GEAR


def add_aims(draft: SheetDraft, *, ambition: str, desire: str) -> None:
    """Put an Ambition and a Desire on the draft, each cut to one line."""
    draft.state(ambition=cut_to(MAX_LINE, ambition), desire=cut_to(MAX_LINE, desire))


def add_predator(draft: SheetDraft, name: str) -> None:
    """Put a predator type on the draft, or note that it was left out."""
    if is_name(name):
        draft.state(predator=name)
    elif name:
        draft.left_out.append("predator type")


def add_experience(draft: SheetDraft, *, total: int, unspent: int) -> None:
    """The tools let a character overspend, which is taken as having nothing left."""
    if max(total, unspent) > MAX_XP:
        draft.left_out.append("experience")
    elif max(total, unspent) > 0:
        draft.state(xp=max(0, unspent), xp_total=max(total, unspent))


def add_tie(draft: SheetDraft, touchstone: str, conviction: str) -> None:
    """A Touchstone, a Conviction, or one with the other."""
    if not (touchstone or conviction):
        return
    key = "touchstones" if is_name(touchstone) else "convictions"
    entries = draft.sheet.setdefault(key, [])
    if len(entries) >= MAX_ENTRIES or (touchstone and key == "convictions"):
        draft.left_out.append(f"the Touchstone {touchstone}" if touchstone else "a Conviction")
    if len(entries) >= MAX_ENTRIES:
        return
    if key == "touchstones":
        entries.append(
            {"name": touchstone} | ({"conviction": cut_to(MAX_LINE, conviction)} if conviction else {})
        )
    elif conviction:
        entries.append(cut_to(MAX_LINE, conviction))


def add_gear(draft: SheetDraft, name: str) -> None:
    """Put an item on the draft, or note that the list had no room for it."""
    if len(gear := draft.sheet.setdefault("gear", [])) < MAX_GEAR:
        gear.append(cut_to(MAX_LINE, name))
    else:
        draft.left_out.append(name)
