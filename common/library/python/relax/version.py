"""The version of the package and of the C library, whose make rules read it from here."""

__version__ = "2.0.0"
