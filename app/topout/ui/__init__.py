"""Everything that is Textual."""
