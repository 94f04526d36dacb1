"""What Lifesaver asks the X server about windows, input, idleness and monitors."""

import struct
from functools import cached_property
from typing import NamedTuple

from lifesaver.system.xcb import Connection, Request

SAVER, RESOURCES, RANDR, DPMS = b"MIT-SCREEN-SAVER", b"X-Resource", b"RANDR", b"DPMS"

_CREATE_WINDOW = Request(1, "3xII4xHH2xH8x")
_SELECT_EVENTS = Request(2, "3xIII")
_GET_ATTRIBUTES = Request(3, "3xI", "7xI14xB?4xI")
_GET_GEOMETRY = Request(14, "3xI", "B14xHH")
_QUERY_TREE = Request(15, "3xI", "11xI")
_INTERN_ATOM = Request(16, "3xH2x", "7xI")
_CHANGE_PROPERTY = Request(18, "3xIIIB3xI")
_GET_PROPERTY = Request(20, "3xII8xI", "B14xI")
_GRAB_POINTER = Request(26, "3xI2xBBI8x", "B")
_GRAB_KEYBOARD = Request(31, "3xI4xBB2x", "B")
_QUERY_POINTER = Request(38, "3xI", "15xhh")
_GET_FOCUS = Request(43, "3x", "7xI")
_QUERY_KEYMAP = Request(44, "3x", "7x32s")
_RESET_SAVER = Request(115, "3x")
_SAVER_INFO = Request(1, "I", "15xI", SAVER)
_SAVER_SUSPEND = Request(5, "I", "", SAVER)
_LIST_CLIENTS = Request(1, "", "x", RESOURCES)
_LIST_RESOURCES = Request(2, "I", "x", RESOURCES)
_SCREEN_RESOURCES = Request(25, "I", "7xI", RANDR)
_LIST_MONITORS = Request(42, "I?3x", "11xI", RANDR)
_DPMS_INFO = Request(7, "", "7xH?", DPMS)

_MONITOR = struct.Struct("=4x?xHhhHH8x")
_INPUT_ONLY, _VIEWABLE, _EVENT_MASK, _ASYNCHRONOUS, _ALREADY_GRABBED = 2, 2, 1 << 11, 1, 1
_WHOLE_PROPERTY = 1 << 24


class MonitorList(NamedTuple):
    boxes: list[tuple[int, int, int, int]]  # Left, top, width and height, with the primary monitor first.
    changed_at: int


class Attributes(NamedTuple):
    visual: int = 0
    is_viewable: bool = False
    is_override_redirect: bool = False  # Hidden from the window manager, as lockers and menus are.
    selected_events: int = 0  # By any program.


class Geometry(NamedTuple):
    depth: int
    width: int
    height: int


class XServer(Connection):
    def _first(self, request: Request, *values: int, data: bytes = b"") -> int:
        reply = self.ask(request, *values, data=data)
        return reply[0] if reply else 0

    def atom(self, name: str) -> int:
        return self._first(_INTERN_ATOM, len(name), data=name.encode())

    def get_property(self, window: int, name: str) -> bytes:
        bits, count, data = self.ask(_GET_PROPERTY, window, self.atom(name), _WHOLE_PROPERTY) or (0, 0, b"")
        return bytes(data[: count * bits // 8])

    def set_property(self, window: int, name: str, kind: str, values: list[int]) -> None:
        data = struct.pack(f"={len(values)}I", *values)
        self.tell(_CHANGE_PROPERTY, window, self.atom(name), self.atom(kind), 32, len(values), data=data)

    def resource(self, name: str) -> str:
        """A value that `xrdb` has loaded, or nothing."""
        lines = self.get_property(self.root, "RESOURCE_MANAGER").decode(errors="replace").splitlines()
        return next((line.partition(":")[2].strip() for line in lines if line.startswith(f"{name}:")), "")

    def attributes(self, window: int) -> Attributes:
        reply = self.ask(_GET_ATTRIBUTES, window)
        return Attributes(reply[0], reply[1] == _VIEWABLE, *reply[2:4]) if reply else Attributes()

    def geometry(self, window: int) -> Geometry | None:
        reply = self.ask(_GET_GEOMETRY, window)
        return Geometry(*reply[:3]) if reply else None

    def parent(self, window: int) -> int:
        return self._first(_QUERY_TREE, window)

    def children(self, window: int) -> list[int]:
        """From the lowest to the highest."""
        return [child for (child,) in self._list("=I", _QUERY_TREE, window)]

    def _list(self, item: str, request: Request, *values: int) -> list[tuple[int, ...]]:
        reply = self.ask(request, *values)
        return list(struct.iter_unpack(item, reply[-1])) if reply else []

    def select_events(self, window: int, mask: int) -> None:
        self.tell(_SELECT_EVENTS, window, _EVENT_MASK, mask)

    def focus(self) -> int:
        return self._first(_GET_FOCUS)

    def pointer(self) -> tuple[int, int]:
        left, top, _ = self.ask(_QUERY_POINTER, self.root) or (0, 0, b"")
        return left, top

    def keys_down(self) -> set[int]:
        bits, _ = self.ask(_QUERY_KEYMAP) or (b"", b"")
        return {8 * number + bit for number, byte in enumerate(bits) if byte for bit in range(8) if byte >> bit & 1}

    @cached_property
    def unmapped_window(self) -> int:
        window = self.new_id()
        self.queue(_CREATE_WINDOW, window, self.root, 1, 1, _INPUT_ONLY)
        return window

    def is_keyboard_grabbed(self) -> bool:
        """A grab for an unmapped window always fails, and its reason tells. So no locker can ever meet one of ours."""
        return self._first(_GRAB_KEYBOARD, self.unmapped_window, _ASYNCHRONOUS, _ASYNCHRONOUS) == _ALREADY_GRABBED

    def is_pointer_grabbed(self) -> bool:
        window = self.unmapped_window  # With none to confine the pointer to, the request would set it free.
        return self._first(_GRAB_POINTER, window, _ASYNCHRONOUS, _ASYNCHRONOUS, window) == _ALREADY_GRABBED

    def idle_seconds(self) -> float | None:
        reply = self.ask(_SAVER_INFO, self.root)
        return reply[0] / 1000 if reply else None

    def reset_idle_time(self) -> None:
        self.tell(_RESET_SAVER)

    def suspend_saver(self, is_suspended: bool) -> None:
        """Keep the server from blanking the screen. Each suspension needs its own release."""
        self.tell(_SAVER_SUSPEND, is_suspended)

    def is_saver_suspended(self) -> bool:
        """Video players suspend the server's saver. No request tells of it, but each holds a resource for it."""
        wanted, clients = self.atom("SaverSuspend"), self._list("=II", _LIST_CLIENTS)
        return any(kind == wanted for client, _ in clients for kind, _ in self._list("=II", _LIST_RESOURCES, client))

    def is_display_asleep(self) -> bool:
        level, is_enabled, _ = self.ask(_DPMS_INFO) or (0, False, b"")
        return bool(is_enabled and level)

    def monitors(self) -> MonitorList | None:
        """The monitors that are switched on, or None before RandR 1.5."""
        reply = self.ask(_LIST_MONITORS, self.root, True)
        if not reply:
            return None
        count, data = reply
        boxes: list[tuple[int, int, int, int]] = []
        for _ in range(count):
            is_primary, outputs, left, top, width, height = _MONITOR.unpack_from(data)
            boxes.insert(0 if is_primary else len(boxes), (left, top, width, height))
            data = data[_MONITOR.size + 4 * outputs :]
        return MonitorList(boxes, self._first(_SCREEN_RESOURCES, self.root))
