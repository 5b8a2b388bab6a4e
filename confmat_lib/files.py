"""Writing a file without the risk of leaving half of one."""

import secrets
from pathlib import Path


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """All or nothing: if this fails, whatever was at the path is still there.

    A private file can be read only by its owner.
    """
    # Its name is short, so that it fits wherever the file's own name does.
    partial = path.with_name(f".{secrets.token_hex(4)}.part")
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        try:
            partial.write_bytes(content)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:  # it should name the file that was asked for
        code = getattr(error, "winerror", None)
        raise OSError(error.errno, error.strerror, str(path), code) from error
