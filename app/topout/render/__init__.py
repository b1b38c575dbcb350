"""Text laid out in cells: what every screen, still and recording is made of."""
