"""The readers of what players hand over: 5e sheets, Pathbuilder exports and tables."""
