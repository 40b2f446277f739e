"""Prints a PNG's size and its first pixel, which is stored as it is whatever the row's filter."""

import struct
import sys
import zlib
from pathlib import Path

png = Path(sys.argv[1]).read_bytes()
rows = zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :], 4)
print(struct.unpack(">II", png[16:24]), tuple(rows[1:]))
