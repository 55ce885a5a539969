"""Files that people bring and take away: table files, other tools' sheets, and recaps."""
