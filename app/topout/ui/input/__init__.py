"""Keys, signals and the terminal, on their way to a screen."""
