from tests.hardware.conftest import pins
from tests.process.room import bare_room, room

__all__ = ["bare_room", "pins", "room"]
