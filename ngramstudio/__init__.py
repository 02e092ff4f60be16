"""N-gram Studio: exact n-gram counts, models and their explanations. See docs/api.md."""

import lazy_loader

__version__ = "0.3.0"

# __init__.pyi lists the names. Each is loaded on first use, so that `--help` never waits for numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
