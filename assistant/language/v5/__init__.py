"""The phrases and replies of V5."""
