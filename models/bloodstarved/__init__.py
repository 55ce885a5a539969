"""The data of Bloodstarved, a d20 vampire game by Michael Medaglia."""
