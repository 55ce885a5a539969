"""The checker: Whisper, asked which sentence of the grammar it hears and how it rates all others."""
