"""The command language, as people type it."""
