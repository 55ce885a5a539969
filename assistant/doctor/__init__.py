"""`renfield doctor`: a module for each part of the device, each yielding findings. Start at `checks`."""
