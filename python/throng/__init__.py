"""Simulate schools, flocks and battles, and measure real groups with the same code.

The names below are public. Modules and attributes that start with an underscore are not.
"""

import os as _os

from . import _core
from ._errors import InputError, InputWarning
from ._fit import fit
from ._rules import Pairs
from ._scenarios import scenario, scenarios
from ._scripts import script
from ._simulation import Layer, Simulation
from ._sweep import sweep
from ._tracks import measure, measure_figures, read_tracks

__version__: str = _core.version()

# A wheel brings the database of coordinate systems that its PROJ was built for.
_database = _os.path.join(_os.path.dirname(__file__), "proj.db")
if _os.path.exists(_database):
    _core.use_coordinate_database(_os.fsencode(_database))

__all__ = [
    "InputError",
    "InputWarning",
    "Layer",
    "Pairs",
    "Simulation",
    "fit",
    "measure",
    "measure_figures",
    "read_tracks",
    "scenario",
    "scenarios",
    "script",
    "sweep",
]

# Tracebacks and pickles then use the names that last.
for _name in __all__:
    globals()[_name].__module__ = __name__
