"""A connection to the X server, through libxcb, which every X program has.

Requests are sent as they stand in the protocol. The extensions' own libraries are often not installed, and importing
python-xlib or xcffib would delay the first frame by a tenth or more.
"""

import ctypes
import struct
from collections.abc import Sequence
from ctypes import Structure, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from typing import Any, NamedTuple

from lifesaver.errors import LifesaverError, no_display

_CHECKED, _RAW = 1, 2  # A checked request queues no event if it fails, and a raw one is sent as it is.
_REPLY_SIZE = _EVENT_SIZE = 32


class Request(NamedTuple):
    """The formats are struct's. Those of a core request begin at its second byte, and an extension's at its fifth."""

    opcode: int
    arguments: str
    reply: str = ""  # From its second byte on.
    extension: bytes = b""


_QUERY_EXTENSION = Request(98, "3xH2x", "7x?B")


class _Part(Structure):
    _fields_ = (("start", c_char_p), ("size", c_size_t))


_Parts = _Part * 3  # libxcb uses the two before ours.
_GIVE_SOCKET_BACK = ctypes.CFUNCTYPE(None, c_void_p)(lambda _: None)
_HEADERS = [struct.pack("NPB?6x", 1, 0, 0, not has_reply) for has_reply in (False, True)]  # xcb_protocol_request_t.


class _ScreenIterator(Structure):
    _fields_ = (("screen", c_void_p), ("remaining", c_int), ("index", c_int))


@cache
def _xcb() -> ctypes.CDLL:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise LifesaverError("libxcb is missing; install the package libxcb1") from error
    for name in "connect get_setup wait_for_reply request_check wait_for_event poll_for_event".split():  # noqa: SIM905
        getattr(xcb, f"xcb_{name}").restype = c_void_p
    xcb.xcb_send_request.restype = xcb.xcb_generate_id.restype = c_uint32
    xcb.xcb_setup_roots_iterator.restype = _ScreenIterator
    xcb.free.argtypes = (c_void_p,)
    return xcb


class Connection:
    """Any thread may use it. Neither a failed request nor the server's end raises an error."""

    def __init__(self) -> None:
        self._xcb = _xcb()
        screen_number = c_int()
        self._connection = c_void_p(self._xcb.xcb_connect(c_char_p(), byref(screen_number)))
        if self.is_gone():
            self.close()
            raise no_display()
        self._setup = self._xcb.xcb_get_setup(self._connection)
        screens = self._xcb.xcb_setup_roots_iterator(c_void_p(self._setup))
        for _ in range(screen_number.value):
            self._xcb.xcb_screen_next(byref(screens))
        self._screen = screens.screen
        self.root = c_uint32.from_address(self._screen).value
        self._opcodes: dict[bytes, int] = {}

    def close(self) -> None:
        self._xcb.xcb_disconnect(self._connection)

    def is_gone(self) -> bool:
        return bool(self._xcb.xcb_connection_has_error(self._connection))

    def new_id(self) -> int:
        return int(self._xcb.xcb_generate_id(self._connection))

    def has(self, extension: bytes) -> bool:
        if extension not in self._opcodes:
            is_present, opcode, _ = self.ask(_QUERY_EXTENSION, len(extension), data=extension) or (False, 0, b"")
            self._opcodes[extension] = opcode if is_present else 0
        return bool(self._opcodes[extension])

    def _messages(self, request: Request, rows: Sequence[Sequence[int]], data: bytes = b"") -> bytes:
        """One for each row of values, or none if the server lacks the extension."""
        opcode, arguments, _, extension = request
        if extension and not self.has(extension):
            return b""
        opcodes = (self._opcodes[extension], opcode) if extension else (opcode,)
        layout = struct.Struct(f"=BB2x{arguments}" if extension else f"=B{arguments}")
        data += bytes(-len(data) % 4)
        words = struct.pack("=H", (layout.size + len(data)) // 4)
        heads = [layout.pack(*opcodes, *row) for row in rows]
        return b"".join([head[:2] + words + head[4:] + data for head in heads])

    def _send(self, request: Request, values: Sequence[int], data: bytes, flags: int = _CHECKED) -> int:
        """Its sequence number, or 0 if it was not sent."""
        message = self._messages(request, [values], data)
        ours = byref(_Parts(_Part(), _Part(), _Part(message, len(message))), 2 * ctypes.sizeof(_Part))
        header = _HEADERS[bool(request.reply)]
        return self._xcb.xcb_send_request(self._connection, flags | _RAW, ours, header) if message else 0

    def queue(self, request: Request, *values: int, data: bytes = b"") -> None:
        """For a request without a reply. It goes out with the next that is waited for, and a failure is an event."""
        self._send(request, values, data, flags=0)

    def send_each(self, request: Request, rows: Sequence[Sequence[int]]) -> None:
        """As `queue` for each row of values, at a sixth of the cost. No other thread may use the connection."""
        if messages := self._messages(request, rows):
            self._xcb.xcb_take_socket(self._connection, _GIVE_SOCKET_BACK, None, 0, byref(ctypes.c_uint64()))
            self._xcb.xcb_writev(self._connection, byref(_Part(messages, len(messages))), 1, ctypes.c_uint64(len(rows)))

    def tell(self, request: Request, *values: int, data: bytes = b"") -> bool:
        """For a request without a reply. It waits, and says whether the server has done it."""
        sequence = self._send(request, values, data)
        return bool(sequence and not self._take(self._xcb.xcb_request_check(self._connection, sequence), _REPLY_SIZE))

    def ask(self, request: Request, *values: int, data: bytes = b"") -> tuple[Any, ...] | None:
        """The reply's fields, and last the list that follows them."""
        sequence = self._send(request, values, data)
        address = sequence and self._xcb.xcb_wait_for_reply(self._connection, sequence, None)
        if not address:
            return None
        reply = self._take(address, _REPLY_SIZE + 4 * c_uint32.from_address(address + 4).value)
        return *struct.unpack_from(f"=x{request.reply}", reply), reply[_REPLY_SIZE:]

    def events(self, *, wait: bool = False) -> list[bytes]:
        """Those that have come, each without what a generic event has beyond its 32 bytes."""
        events, fetch = [], self._xcb.xcb_wait_for_event if wait else self._xcb.xcb_poll_for_event
        while event := self._take(fetch(self._connection), _EVENT_SIZE):
            events.append(event)
            fetch = self._xcb.xcb_poll_for_event
        return events

    def _take(self, address: int | None, size: int) -> bytes:
        data = ctypes.string_at(address, size) if address else b""
        self._xcb.free(address)
        return data

    def bits_per_pixel(self, depth: int) -> int:
        vendor_size, formats = struct.unpack("=24xH3xB", ctypes.string_at(self._setup, 30))
        table = ctypes.string_at(self._setup + 40 + vendor_size + -vendor_size % 4, 8 * formats)
        return int(dict(struct.iter_unpack("BB6x", table))[depth])

    def color_masks(self, visual: int) -> list[int]:
        """Red's, green's and blue's."""
        address = self._screen + 40
        for _depth in range(c_uint8.from_address(self._screen + 39).value):
            size = 24 * ctypes.c_uint16.from_address(address + 2).value
            for number, *masks in struct.iter_unpack("=I4x3I4x", ctypes.string_at(address + 8, size)):
                if number == visual:
                    return masks
            address += 8 + size
        raise LifesaverError("the window is on another screen of the X server; name that screen in DISPLAY")
