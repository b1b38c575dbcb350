"""The readers of stat blocks, and the monsters of the SRD."""
