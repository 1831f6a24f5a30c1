"""A wrong value as a program that needs none of our headers. See docs/comparing.md."""

from tiebreak.reproducer.source import Fault, render
from tiebreak.reproducer.values import NotSimple

__all__ = ["Fault", "NotSimple", "render"]
