"""Modal questions, built from stock widgets."""
