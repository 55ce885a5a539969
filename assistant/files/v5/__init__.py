"""Character files of other V5 tools."""
