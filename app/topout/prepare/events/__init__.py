"""Events, clocks and ready patterns in the scene editor, in plain words and forms."""
