"""What can be asked for on each screen, and by which keys."""
