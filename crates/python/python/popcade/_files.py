"""Reading text as people save it, and writing a file whole or not at all."""

import codecs
import errno
import os
import secrets
import shutil
from pathlib import Path

from popcade import _native
from popcade._errors import LevelError

StrPath = str | os.PathLike[str]


def name_of(path: StrPath) -> str:
    """How messages call a path."""
    return _native.printable(os.fspath(path).encode(errors="backslashreplace").decode())


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 as Windows saves it, or else Windows-1252."""
    with path.open("rb") as file:
        data = file.read(_native.MAX_TEXT_BYTES + 1)
    if len(data) > _native.MAX_TEXT_BYTES:
        raise LevelError(f"{name_of(path)} is over the limit of {_native.MAX_TEXT_BYTES} bytes")
    text = data.decode(_encoding_of(data), errors="replace")
    if "\0" in text:
        raise LevelError(f"{name_of(path)} is not a text file")
    return text


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    match [byte == 0 for byte in data[:4]]:
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        if not data.startswith(codecs.BOM_UTF8):
            return "cp1252"
    return "utf-8-sig"


def write_whole(path: StrPath, data: bytes, force: bool) -> None:
    """Writes a draft beside the file, and then gives it the file's name."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", os.fspath(path))
    if target.exists() and not target.is_file():
        raise FileExistsError(errno.EEXIST, "it exists, and is not a file", os.fspath(path))
    draft = target.with_name(f".popcade{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            # Claims the name, so that of two writers only one succeeds.
            target.touch(exist_ok=False)
        except FileExistsError:
            if not force:
                reason = "it already exists; pass force=True to replace it"
                raise FileExistsError(errno.EEXIST, reason, os.fspath(path)) from None
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
