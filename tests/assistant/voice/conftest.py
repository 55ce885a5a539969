from tests.process.room import bare_room, room  # noqa: F401
