"""Writes a picture 4 pixels wide and 3 high, with one dark pixel: the second of its first row.

In a stack, only the second plane has it. The name's extension chooses PNG or TIFF.
"""

import argparse
import struct
import zlib
from pathlib import Path

WIDTH, HEIGHT = 4, 3
ASCII, SHORT, LONG = 2, 3, 4  # TIFF's types

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("path", type=Path)
parser.add_argument("--orientation", type=int, default=1)
parser.add_argument("--order", choices="<>", default="<", help="of the bytes in TIFF or Exif")
parser.add_argument("--late-exif", action="store_true")
parser.add_argument("--animated", action="store_true")
parser.add_argument("--colour", action="store_true")
parser.add_argument("--planes", type=int, default=1)
parser.add_argument("--one-directory", action="store_true")
parser.add_argument("--thumbnails", action="store_true", help="one before each page")
parser.add_argument("--description", default="a test", help="with | for each new line")
options = parser.parse_args()


def pack(layout, *values):
    return struct.pack(options.order + layout, *values)


def header(first_directory):
    return (b"II" if options.order == "<" else b"MM") + pack("HI", 42, first_directory)


def entry(tag, kind, value, count=1):
    return pack("HHI", tag, kind, count) + pack("Hxx" if kind == SHORT else "I", value)


def directory(entries, following):
    return pack("H", len(entries)) + b"".join(entries) + pack("I", following)


def shades(is_marked):
    return [
        [0 if is_marked and (x, y) == (1, 0) else 200 for x in range(WIDTH)] for y in range(HEIGHT)
    ]


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png():
    entries = [entry(256, LONG, WIDTH), entry(274, SHORT, options.orientation)]
    chunks = [
        chunk(b"eXIf", header(8) + directory(entries, 0)),
        chunk(b"IDAT", zlib.compress(b"".join(bytes([0, *row]) for row in shades(True)))),
    ]
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 0, 0, 0, 0))
        + (chunk(b"acTL", struct.pack(">II", 2, 0)) if options.animated else b"")
        + b"".join(reversed(chunks) if options.late_exif else chunks)
        + chunk(b"IEND", b"")
    )


def tiff():
    """The description comes first, then the directories, and then all the pixels, of 16 bits."""
    samples = 3 if options.colour else 1
    plane_bytes = 2 * samples * WIDTH * HEIGHT
    description = options.description.replace("|", "\n").encode() + b"\0"
    description += b"\0" * (len(description) % 2)
    pages = [
        (plane, is_thumbnail)
        for plane in range(1 if options.one_directory else options.planes)
        for is_thumbnail in ([True, False] if options.thumbnails else [False])
    ]
    directory_bytes = 2 + 12 * 12 + 4
    places = [8 + len(description) + n * directory_bytes for n in range(len(pages) + 1)]
    first_pixel = places.pop()

    data = header(places[0]) + description
    for n, (plane, is_thumbnail) in enumerate(pages):
        entries = [
            entry(254, LONG, is_thumbnail),
            entry(256, LONG, 1 if is_thumbnail else WIDTH),
            entry(257, LONG, HEIGHT),
            entry(258, SHORT, 16),
            entry(259, SHORT, 1),
            entry(262, SHORT, 2 if options.colour else 1),
            entry(270, ASCII, 8, len(description)),
            entry(273, LONG, first_pixel + plane * plane_bytes),
            entry(274, SHORT, options.orientation),
            entry(277, SHORT, samples),
            entry(278, LONG, HEIGHT),
            entry(279, LONG, plane_bytes),
        ]
        data += directory(entries, [*places, 0][n + 1])
    for plane in range(options.planes):
        for row in shades(plane == 1 or options.planes == 1):
            data += b"".join(pack("H", 256 * shade) * samples for shade in row)
    return data


options.path.write_bytes(png() if options.path.suffix == ".png" else tiff())
