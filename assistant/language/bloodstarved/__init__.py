"""The words of Bloodstarved."""
