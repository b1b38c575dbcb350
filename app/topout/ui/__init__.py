"""The interactive app. Only `app` and `panel` touch Textual; the pages are plain, synchronous Python."""
