"""Words to commands, and outcomes to words."""
