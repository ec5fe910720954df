"""pandas is imported only here, and on first use: it takes longer than many a run."""

from __future__ import annotations

from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Any, TypeGuard

if TYPE_CHECKING:
    import pandas as pd

    from ._core import _Table


def data_frame(columns: Mapping[str, Any]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(dict(columns))


def read_csv(file: IO[bytes]) -> pd.DataFrame:
    import pandas as pd

    return pd.read_csv(file, float_precision="round_trip", encoding_errors="replace")


def is_data_frame(thing: object) -> TypeGuard[pd.DataFrame]:
    import pandas as pd

    return isinstance(thing, pd.DataFrame)


def metric_frame(table: _Table, index: str) -> pd.DataFrame:
    steps, names, values = table
    return data_frame({index: steps, **dict(zip(names, values.T, strict=True))}).set_index(index)
