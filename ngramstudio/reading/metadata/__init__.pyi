from .bins import Bins, binned
from .conditions import Condition
from .fields import GROUP, Field, Fields, fields_of
from .spelling import FieldConventions

__all__ = [
    "GROUP",
    "Bins",
    "Condition",
    "Field",
    "FieldConventions",
    "Fields",
    "binned",
    "fields_of",
]
