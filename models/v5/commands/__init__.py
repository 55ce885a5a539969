"""Every V5 command, a module to a subject."""
