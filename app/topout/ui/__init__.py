"""The interactive app. Its pages are plain, synchronous Python; `app`, `panel` and `keyboard` join them to Textual."""
