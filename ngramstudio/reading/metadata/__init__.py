"""What is known about documents: sheets and file names give fields, which conditions test."""

from ngramstudio.reading.metadata.bins import Bins, binned
from ngramstudio.reading.metadata.conditions import Condition
from ngramstudio.reading.metadata.fields import GROUP, Field, Fields, fields_of
from ngramstudio.reading.metadata.spelling import FieldConventions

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
