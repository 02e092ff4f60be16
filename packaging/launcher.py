"""The entry point of the self-contained app."""

import os
import sys
from pathlib import Path

from ngramstudio.base.places import place

# The app's own folder may be read-only or signed, so what is compiled goes to the user's cache.
os.environ.setdefault("NUMBA_CACHE_DIR", str(place("cache") / "kernels"))
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "kernel_cache.AppCacheLocator"
sys.pycache_prefix = str(place("cache") / "bytecode")
sys.dont_write_bytecode = False

if sys.stdout is None:  # Windows gives a program without a console no streams
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115

# Programs that the app starts, such as a browser, must not load the app's libraries.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

from ngramstudio.cli import run  # noqa: E402

run()
