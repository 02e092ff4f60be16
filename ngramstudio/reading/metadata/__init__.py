"""What is known about documents: sheets and file names give fields, which conditions test."""

import lazy_loader

# __init__.pyi lists the names. They load on first use, since readers need sheets but not numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
