"""libbendkit's header, for ctypes."""

import ctypes
import os
import shutil
from collections.abc import Iterator
from ctypes import POINTER, c_char, c_char_p, c_double, c_int, c_size_t, c_ssize_t, c_void_p
from pathlib import Path

SONAME = "libbendkit.so.1"


class Message(ctypes.Structure):
    _fields_ = [("message", c_char * 1024)]


class Frame(ctypes.Structure):
    _fields_ = [("pixels", c_void_p), ("width", c_int), ("height", c_int), ("channels", c_int), ("stride", c_ssize_t)]


class Sound(ctypes.Structure):
    _fields_ = [("samples", c_void_p), ("length", c_size_t), ("rate", c_int), ("channels", c_int)]


class Option(ctypes.Structure):
    _fields_ = [
        ("stage", c_int),
        ("tool", c_char_p),
        ("name", c_char_p),
        ("help", c_char_p),
        ("type", c_char_p),
        ("unit", c_char_p),
        ("value", c_char_p),
        ("choices", POINTER(c_char_p)),
        ("count", c_int),
        ("min", c_double),
        ("max", c_double),
        ("moves", c_int),
    ]


def _candidates() -> Iterator[str]:
    """The library that was installed with this module, that of the commands, and then the system's."""
    if os.environ.get("BENDKIT_LIBRARY"):
        yield os.environ["BENDKIT_LIBRARY"]
        return
    for folder in Path(__file__).resolve().parents:
        if folder.name == "lib":
            yield str(folder / SONAME)
    command = shutil.which("bendkit")
    if command:
        yield str(Path(command).resolve().parent.parent / "lib" / SONAME)
    yield SONAME


def _load() -> ctypes.CDLL:
    reason = ""
    for path in _candidates():
        try:
            return ctypes.CDLL(path)
        except OSError as error:
            reason = reason if reason and not os.path.exists(path) else str(error)
    raise ImportError(f"bendkit needs {SONAME}: install bendkit, or name the file in BENDKIT_LIBRARY ({reason})")


library = _load()
library.bendkit_open.restype = c_void_p
library.bendkit_open.argtypes = [c_char_p, c_char_p, POINTER(Message)]
library.bendkit_close.restype = None
library.bendkit_close.argtypes = [c_void_p]
library.bendkit_option.argtypes = [c_void_p, c_int, POINTER(Option)]
library.bendkit_set.argtypes = [c_void_p, c_char_p, c_char_p, POINTER(Message)]
library.bendkit_render.argtypes = [c_void_p, POINTER(Frame), c_double, POINTER(Frame), POINTER(Message)]
library.bendkit_take.argtypes = [c_void_p, POINTER(Frame), POINTER(Message)]
library.bendkit_treat.argtypes = [c_void_p, POINTER(Sound), POINTER(Message)]
