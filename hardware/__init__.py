"""LEDs and buttons. It knows seats and levels, not games. Start at `hardware.panel.Panel`."""
