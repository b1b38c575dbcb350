"""Playing on with nobody choosing: one driver, for Space, `auto`, `onward` and the forecast."""
