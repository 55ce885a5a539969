"""The page: the Storyteller's view and the players', served beside the session."""

from assistant.web.page import Page

__all__ = ["Page"]
