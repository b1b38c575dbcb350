"""The panels. Each is a pure function from the game to a pane, shared by screens and exports."""
