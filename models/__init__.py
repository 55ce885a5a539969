"""Frozen data: characters, tables, commands and outcomes."""
