"""Parquet files and polars frames as pandas DataFrames, which share their memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import pyarrow as pa

from confmat_lib.display.language import _
from confmat_lib.errors import InputError

_BATCH = 16_384  # rows that are unpacked between one check of the size and the next


class Parquet:
    """A file that stays packed, since most of its columns may never be wanted."""

    def __init__(self, name: str, content: bytes, check_size: Callable[[int, str], None]) -> None:
        import pandas.core.arrays.arrow.extension_types  # noqa: F401 (or January 2024 is 648)
        from pyarrow.parquet import ParquetFile

        self._name, self._check_size = name, check_size
        with self._explaining_damage():
            self._file = file = ParquetFile(pa.BufferReader(content))
            self._schema = schema = file.schema_arrow
            index = (schema.pandas_metadata or {}).get("index_columns", [])
        # Each is a lower bound, since a run of one value is stored once.
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_size(sum(group.total_byte_size for group in groups), name)
        check_size(file.metadata.num_rows * sum(map(_bits, schema.types)) // 8, name)
        # An index that pandas saved comes first, as it does in a CSV.
        stored = schema.names
        self._order = sorted(range(len(stored)), key=lambda i: stored[i] not in index)
        self.names = [re.sub(r"^__index_level_\d+__$", "", stored[i]) for i in self._order]

    def frame(self, positions: Iterable[int] | None = None) -> pd.DataFrame:
        """These columns, or else all of them, with rows counted from 1."""
        if positions is None:
            return self._unpacked(None, self._order).set_axis(self.names, axis="columns")
        wanted = [self._schema.field(self._order[i]).name for i in positions]
        return self._unpacked([*dict.fromkeys(wanted)], wanted)

    def _unpacked(self, names: list[str] | None, order: list[int] | list[str]) -> pd.DataFrame:
        with self._explaining_damage():
            file = self._file
            batches = file.iter_batches(_BATCH, columns=names) if file.num_row_groups else ()
            table = _gathered(map(pa.table, batches), self._schema, self._name, self._check_size)
        frame = _as_frame(table.select(order))
        frame.index += 1
        return frame

    @contextmanager
    def _explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (pa.ArrowException, OSError, ValueError) as error:
            message = _("{file!r} is damaged or cut short ({why}). Save or download it again.")
            raise InputError(message.format(file=self._name, why=str(error).strip())) from error


def from_polars(frame: Any, check_size: Callable[[int, str], None]) -> pd.DataFrame:
    """A lazy frame is run, and is held to the size of a file."""
    import polars

    frame = frame.cast({polars.Int128: polars.String})  # Arrow has no such integers
    if isinstance(frame, polars.DataFrame):
        return _as_frame(_plain(frame.to_arrow()))
    parts = (part.to_arrow() for part in frame.collect_batches())
    schema = frame.clear().collect().to_arrow().schema
    return _as_frame(_gathered(parts, schema, type(frame).__name__, check_size))


def _gathered(
    parts: Iterable[pa.Table], schema: pa.Schema, name: str, check_size: Callable[[int, str], None]
) -> pa.Table:
    kept, size = [], 0
    for part in map(_plain, parts):
        check_size(size := size + part.nbytes, name)
        kept.append(part)
    return pa.concat_tables(kept or [_plain(schema.empty_table())])


def _plain(table: pa.Table) -> pa.Table:
    return table.cast(pa.schema(f.with_type(_plain_type(f)) for f in table.schema))


def _plain_type(field: pa.Field) -> pa.DataType:
    """An unordered dictionary is only a way of storing values: its levels say nothing."""
    kind = field.type
    if pa.types.is_dictionary(kind):
        enum = any(key.startswith(b"_PL_ENUM") for key in field.metadata or ())  # from polars 1
        ordered = pa.dictionary(pa.int32(), kind.value_type, ordered=True)
        return ordered if kind.ordered or enum else kind.value_type
    if isinstance(kind, pa.BaseExtensionType) and not _is_for_pandas(kind):
        return kind.storage_type
    return pa.large_string() if kind in (pa.string_view(), pa.null()) else kind


def _is_for_pandas(kind: pa.DataType) -> bool:
    """Whether pandas has a type of its own for it: a categorical, a period or an interval."""
    return pa.types.is_dictionary(kind) or getattr(kind, "extension_name", "").startswith("pandas.")


def _bits(kind: pa.DataType) -> int:
    return int(kind.bit_width) if pa.types.is_primitive(kind) and kind != pa.null() else 0


def _as_frame(table: pa.Table) -> pd.DataFrame:
    def dtype(kind: pa.DataType) -> pd.ArrowDtype | None:
        return None if _is_for_pandas(kind) else pd.ArrowDtype(kind)

    return table.to_pandas(types_mapper=dtype, ignore_metadata=True)
