"""Replies, aloud. `voice.Voice` speaks in the background, with sounds from `synthesizer`."""
