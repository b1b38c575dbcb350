"""A climb being played or played back, with no screen in it."""
