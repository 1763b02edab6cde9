"""bendkit's effects on numpy arrays. See bendkit-hosts(7).

>>> chain = bendkit.Chain("pixelize --palette gameboy")
>>> out = chain(frame, time=0.0)
"""

from __future__ import annotations

import itertools
import os
import shlex
import threading
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._library import library

__all__ = ["Chain", "Error", "Option"]

Value = Union[str, bool, float, "os.PathLike[str]", Sequence[float]]


class Error(ValueError):
    """What the commands would have said."""


@dataclass(frozen=True)
class Option:
    """One option of one stage. `value` is as it would be typed, or None if the effect decides."""

    name: str
    stage: int
    type: str
    value: str | None
    min: float
    max: float
    unit: str | None
    choices: tuple[str, ...]
    help: str


def _text(value: Value) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, (str, os.PathLike)):
        return os.fspath(value)
    if isinstance(value, (Sequence, np.ndarray)):
        return ",".join(_text(part) for part in value)
    return str(value)


def _encode(text: str) -> bytes:
    if "\0" in text:
        raise Error("the text holds a null character")
    return text.encode("utf-8", "surrogateescape")


def _decode(text: bytes) -> str:
    return text.decode("utf-8", "replace")


def _checked(frame: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Rows may lie anywhere, as in a crop or a flip, but each must be packed."""
    array = np.asarray(frame)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4):
        raise Error(f"a frame is uint8 of shape (height, width, 3 or 4), not {array.dtype} of shape {array.shape}")
    _, width, channels = array.shape
    is_packed = array.strides[1:] == (channels, 1) and abs(array.strides[0]) >= width * channels
    return array if is_packed else array.copy(order="C")


def _view(array: NDArray[np.uint8]) -> _library.Frame:
    height, width, channels = array.shape
    return _library.Frame(array.ctypes.data, width, height, channels, array.strides[0])


class Chain:
    """The stages of `bendkit -e TEXT`. Keywords are the options of the whole chain: fps=30, frames=100, trust=True."""

    delay: int
    """The samples by which the result of `treat` comes late."""

    def __init__(self, text: str, seed: int = 1, **options: Value) -> None:
        given: dict[str, Value] = {"seed": seed, **options}
        words = [f"--{name.replace('_', '-')}={_text(value)}" for name, value in given.items()]
        self.delay = 0
        self._lock = threading.Lock()
        self._message = _library.Message()
        self._pointer: int = library.bendkit_open(_encode(text), _encode(shlex.join(words)), self._message)
        if not self._pointer:
            raise Error(_decode(self._message.message))
        self._close = weakref.finalize(self, library.bendkit_close, self._pointer)
        # At exit another thread may still be rendering.
        self._close.atexit = False

    def _open_pointer(self) -> int:
        if not self._close.alive:
            raise Error("the chain is closed")
        return self._pointer

    def _call(self, function: Any, *arguments: object) -> int:
        status: int = function(self._open_pointer(), *arguments, self._message)
        if status < 0:
            raise Error(_decode(self._message.message))
        return status

    def __call__(self, frame: NDArray[np.uint8] | None = None, time: float | None = None) -> NDArray[np.uint8]:
        """Render the frame at `time` seconds, or else the one after the last. A generator needs no frame."""
        if time is not None and time < 0:
            raise Error(f"a frame's time is 0 or more, not {time}")
        source = None if frame is None else _checked(frame)
        shape = _library.Frame()
        with self._lock:
            view = None if source is None else _view(source)
            self._call(library.bendkit_render, view, -1 if time is None else float(time), shape)
            channels = max(shape.channels, 3 if source is None else source.shape[2])
            result = np.empty((shape.height, shape.width, channels), np.uint8)
            self._call(library.bendkit_take, _view(result))
        return result

    def treat(self, samples: NDArray[np.floating[Any]], rate: int) -> NDArray[np.float32]:
        """Treat the next block of sound, of shape (length,) or (length, channels). The next frame has heard it."""
        given = np.asarray(samples)
        if given.dtype.kind != "f" or given.ndim not in (1, 2):
            raise Error(f"a sound is floats of shape (length, channels), not {given.dtype} of shape {given.shape}")
        block = np.array(given, np.float32, order="C")
        sound = _library.Sound(block.ctypes.data, len(block), rate, block.shape[1] if block.ndim == 2 else 1)
        with self._lock:
            self.delay = self._call(library.bendkit_treat, sound)
        return block

    def set(self, name: str, value: Value) -> None:
        """Change TOOL.OPTION in every stage of that tool, or STAGE.OPTION in one, counted from 1."""
        with self._lock:
            self._call(library.bendkit_set, _encode(name), _encode(_text(value)))

    def options(self) -> list[Option]:
        """All that `set` can change."""
        found: list[Option] = []
        row = _library.Option()
        with self._lock:
            while library.bendkit_option(self._open_pointer(), len(found), row) == 0:
                found.append(
                    Option(
                        name=f"{_decode(row.tool)}.{_decode(row.name)}",
                        stage=row.stage,
                        type=_decode(row.type),
                        value=None if row.value is None else _decode(row.value),
                        min=row.min,
                        max=row.max,
                        unit=None if row.unit is None else _decode(row.unit),
                        choices=tuple(map(_decode, itertools.takewhile(bool, row.choices))) if row.choices else (),
                        help=_decode(row.help),
                    )
                )
        return found

    def close(self) -> None:
        """Free it now, rather than when it is collected."""
        with self._lock:
            self._close()

    def __enter__(self) -> Chain:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
