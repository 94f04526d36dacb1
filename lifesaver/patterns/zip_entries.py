"""Opening a zip's entries. zipfile unpacks bzip2 and LZMA without a bound, whatever size the entry declares."""

import copy
import io
import lzma
import struct
import zipfile
import zlib
from typing import IO

from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.limits import MAX_FILE_BYTES, past_size_limit


def open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.file_size > MAX_FILE_BYTES:
        raise past_size_limit(MAX_FILE_BYTES)
    if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(entry)
    if entry.compress_type not in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        raise LifesaverError("unsupported format: the zip's compression is not deflate, bzip2 or LZMA")
    packed = copy.copy(entry)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, entry.compress_size
    del packed.CRC  # It is of the unpacked bytes.
    with archive.open(packed) as file, _unpacker(file, entry) as unpacker:
        data = unpacker.read(entry.file_size)
    if zlib.crc32(data) != entry.CRC:
        raise LifesaverError("the zip is damaged: this entry does not match its checksum")
    return io.BytesIO(data)


def _unpacker(file: IO[bytes], entry: zipfile.ZipInfo) -> io.BufferedIOBase:
    if entry.compress_type == zipfile.ZIP_BZIP2:
        import bz2

        return bz2.BZ2File(file)
    bits, window = struct.unpack("<4xBI", file.read(9))
    window = max(min(window, entry.file_size), 4096)
    options = {"id": lzma.FILTER_LZMA1, "lc": bits % 9, "lp": bits // 9 % 5, "pb": bits // 45, "dict_size": window}
    return lzma.LZMAFile(file, format=lzma.FORMAT_RAW, filters=[options])
