"""The data of Vampire: The Masquerade, fifth edition."""
