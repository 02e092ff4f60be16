"""Where the self-contained app keeps what numba compiles."""

import sys
from pathlib import Path

from numba.core.caching import UserProvidedCacheLocator


class AppCacheLocator(UserProvidedCacheLocator):
    """numba would stamp it with the running program, and the app has two that share it."""

    def get_source_stamp(self) -> tuple[int, int]:
        built = Path(sys.executable).with_stem("ngramstudio").stat()
        return built.st_mtime_ns, built.st_size
