"""The reducer, and all that an action can bring about: checks, blows, falls and sightings."""
