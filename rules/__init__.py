"""The rules of play, as pure functions of a table, a command and dice."""
