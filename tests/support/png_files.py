"""A PNG encoder and decoder for the tests, which share no code with libpng."""

import struct
import zlib
from dataclasses import dataclass

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
SIGNATURE = b"\x89PNG\r\n\x1a\n"
# The first column and row of each interlacing pass, then its steps across and down.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


@dataclass
class Png:
    kind: int
    bits: int
    rows: list  # rows[y][x] is a tuple with a value for each channel


def random_png(rng, kind, bits, width, height):
    def pixel():
        return tuple(rng.getrandbits(bits) for _ in range(CHANNELS[kind]))
    return Png(kind, bits, [[pixel() for _ in range(width)] for _ in range(height)])


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def header(width, height, kind=RGB, bits=8, interlaced=False):
    fields = struct.pack(">IIBBBBB", width, height, bits, kind, 0, 0, interlaced)
    return SIGNATURE + chunk(b"IHDR", fields)


def header_only(width, height):
    """Claims a size but holds no pixels, so only a refusal from the header can name the size."""
    return header(width, height) + chunk(b"IDAT", b"")


def pack_row(pixels, bits):
    digits = "".join(f"{value:0{bits}b}" for pixel in pixels for value in pixel)
    digits += "0" * (-len(digits) % 8)
    return int(digits, 2).to_bytes(len(digits) // 8, "big")


def encode(png, interlaced=False, extra=b""):
    """`extra` holds chunks that go between the header and the pixels."""
    data = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in png.rows[top::down]:
            if row[left::across]:
                data += b"\0" + pack_row(row[left::across], png.bits)
    start = header(len(png.rows[0]), len(png.rows), png.kind, png.bits, interlaced)
    return start + extra + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")


def chunks_of(file):
    assert file.startswith(SIGNATURE)
    position = len(SIGNATURE)
    while position < len(file):
        size, name = struct.unpack_from(">I4s", file, position)
        data = file[position + 8:position + 8 + size]
        assert file.startswith(chunk(name, data), position), f"bad checksum in {name}"
        yield name, data
        position += size + 12


def unfilter(method, line, above, pixel_bytes):
    line = bytearray(line)
    for i, up in enumerate(above):
        left = line[i - pixel_bytes] if i >= pixel_bytes else 0
        corner = above[i - pixel_bytes] if i >= pixel_bytes else 0
        paeth = min(left, up, corner, key=lambda value: abs(left + up - corner - value))
        line[i] = (line[i] + [0, left, up, (left + up) // 2, paeth][method]) % 256
    return line


def decode(file):
    """Reads what the project writes: 8 or 16 bits, not interlaced."""
    chunks = list(chunks_of(file))
    width, height, bits, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[0][1])
    assert bits in (8, 16) and not interlaced and chunks[-1][0] == b"IEND"
    data = zlib.decompress(b"".join(data for name, data in chunks if name == b"IDAT"))
    pixel = struct.Struct(f">{CHANNELS[kind]}{'H' if bits == 16 else 'B'}")
    stride = 1 + width * pixel.size
    assert len(data) == height * stride
    rows, line = [], bytes(stride - 1)
    for start in range(0, len(data), stride):
        line = unfilter(data[start], data[start + 1:start + stride], line, pixel.size)
        rows.append(list(pixel.iter_unpack(line)))
    return Png(kind, bits, rows)
