"""The commands that every game shares. Each module here declares its own actions and verbs, and nothing lists them."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
