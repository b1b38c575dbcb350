"""The page on which a climb is played."""
