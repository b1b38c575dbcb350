"""Scratch folders in place of the user's own, on every system."""


def folder_variables(home):
    """The environment that keeps a process, and those it starts, to `home`."""
    return {
        "HOME": str(home),
        "XDG_DATA_HOME": str(home / "data"),
        "XDG_CONFIG_HOME": str(home / "config"),
        # Windows ignores those. The first of these is its ~, and platformdirs reads the second.
        "USERPROFILE": str(home),
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home / "data"),
    }
