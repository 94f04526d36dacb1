"""Reading Mach-O files as the macOS loader would, with no code of the build's."""

import hashlib
import struct
from dataclasses import dataclass

FAT, THIN = b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe"
CPUS = {0x0100000C: "arm64", 0x01000007: "x86_64"}
MH_BUNDLE, SG_READ_ONLY, CS_ADHOC = 8, 0x10, 2
SEGMENT, LOAD_DYLIB, RPATH, CODE_SIGNATURE, BUILD_VERSION = 0x19, 0xC, 0x8000001C, 0x1D, 0x32
CODE_DIRECTORY = 0xFADE0C02
DIGESTS = {1: hashlib.sha1, 2: hashlib.sha256}


def is_macho(path):
    with path.open("rb") as file:
        return file.read(4) in (FAT, THIN)


def slices(data):
    if data[:4] == THIN:
        parts = [data]
    else:
        entries = [struct.unpack_from(">5I", data, 8 + 20 * n) for n in range(int.from_bytes(data[4:8]))]
        parts = [data[offset : offset + size] for _, _, offset, size, _ in entries]
    return {CPUS[int.from_bytes(part[4:8], "little")]: Slice(part) for part in parts}


def _text(data, start=0):
    return data[start:].partition(b"\0")[0].decode()


@dataclass(repr=False)
class Slice:
    data: bytes

    @property
    def file_type(self):
        return struct.unpack_from("<I", self.data, 12)[0]

    def commands(self, wanted):
        offset = 32
        for _ in range(struct.unpack_from("<I", self.data, 16)[0]):
            kind, size = struct.unpack_from("<2I", self.data, offset)
            if kind == wanted:
                yield self.data[offset : offset + size]
            offset += size

    def paths(self, kind):
        return [_text(command, struct.unpack_from("<I", command, 8)[0]) for command in self.commands(kind)]

    def segments(self):
        """The initial protection and the flags of each."""
        return {_text(each[8:24]): struct.unpack_from("<I4xI", each, 60) for each in self.commands(SEGMENT)}

    def oldest_macos(self):
        versions = [struct.unpack_from("<I", command, 12)[0] for command in self.commands(BUILD_VERSION)]
        return max(((version >> 16, version >> 8 & 255) for version in versions), default=(10, 0))

    def signature_flags(self):
        """None unless it is signed, and the hashes match every page before the signature."""
        for command in self.commands(CODE_SIGNATURE):
            start = struct.unpack_from("<I", command, 8)[0]
            for number in range(struct.unpack_from(">I", self.data, start + 8)[0]):
                blob = start + struct.unpack_from(">I", self.data, start + 16 + 8 * number)[0]
                if struct.unpack_from(">I", self.data, blob)[0] != CODE_DIRECTORY:
                    continue
                flags, hashes, count, limit, size, kind, shift = struct.unpack_from(">2I8x2I2BxB", self.data, blob + 12)
                pages = (self.data[at : min(at + (1 << shift), limit)] for at in range(0, limit, 1 << shift))
                expected = b"".join(DIGESTS[kind](page).digest()[:size] for page in pages)
                stored = self.data[blob + hashes : blob + hashes + count * size]
                return flags if limit == start and stored == expected else None
        return None
