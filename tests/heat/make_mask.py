"""Usage: make_mask.py TYPE DEPTH INTERLACED LEFT RIGHT [SIDE]

Writes m.png, a square with one pixel's channels in its left half and another's in its right.
TYPE is PNG's colour type, and LEFT and RIGHT are numbers with commas between them.
"""

import struct
import sys
import zlib
from pathlib import Path

# Each pass of Adam7: its first column and row, and its steps.
PASSES = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]
PALETTE_TYPE = 3

kind, depth, interlaced = map(int, sys.argv[1:4])
side = int(sys.argv[6]) if len(sys.argv) > 6 else 8
left, right = (
    "".join(f"{int(value):0{depth}b}" for value in text.split(",")) for text in sys.argv[4:6]
)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def row(columns):
    bits = "".join(left if x < side // 2 else right for x in columns)
    bits += "0" * (-len(bits) % 8)
    return b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")


rows = b"".join(
    row(range(x, side, x_step)) * len(range(y, side, y_step))
    for x, y, x_step, y_step in (PASSES if interlaced else [(0, 0, 1, 1)])
)
Path("m.png").write_bytes(
    b"\x89PNG\r\n\x1a\n"
    + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, depth, kind, 0, 0, interlaced))
    + (chunk(b"PLTE", bytes([255] * 3 + [0] * 3 + [200] * 3)) if kind == PALETTE_TYPE else b"")
    + chunk(b"IDAT", zlib.compress(rows))
    + chunk(b"IEND", b"")
)
