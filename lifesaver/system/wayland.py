"""Speaking to the Wayland compositor, for the few things that SDL does not ask.

It goes through libwayland-client, since some requests are for SDL's own windows. Importing pywayland would delay the
first frame by a fifth.
"""

import ctypes
import select
from collections import defaultdict
from ctypes import POINTER, Structure, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from functools import cache
from typing import Any

_MOST_ARGUMENTS = 8


class _Message(Structure):
    _fields_ = (("name", c_char_p), ("signature", c_char_p), ("types", POINTER(c_void_p)))


class _Interface(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("version", c_int),
        ("request_count", c_int),
        ("requests", POINTER(_Message)),
        ("event_count", c_int),
        ("events", POINTER(_Message)),
    )


class _Array(Structure):
    _fields_ = (("size", c_size_t), ("room", c_size_t), ("data", c_void_p))


class Interface:
    """Its messages are listed in the protocol's order, each as `name:signature`, as far as that version needs them."""

    def __init__(
        self, name: str, version: int, requests: str = "", events: str = "", creates: "Interface | None" = None
    ) -> None:
        """`creates` is the interface of the objects that its events bring."""
        self.name, self.version, self.creates = name, version, creates
        self.requests = [message.partition(":")[::2] for message in requests.split()]
        self.events = [message.partition(":")[::2] for message in events.split()]
        types = (c_void_p * _MOST_ARGUMENTS)(ctypes.addressof(creates.layout) if creates else None)
        tables = *_table(self.requests, types), *_table(self.events, types)
        self.layout: _Interface = _Interface(name.encode(), version, *tables)


def _table(messages: list[tuple[str, str]], types: object) -> tuple[int, object]:
    rows = [_Message(name.encode(), signature.encode(), types) for name, signature in messages]
    return len(rows), (_Message * len(rows))(*rows)


CALLBACK = Interface("wl_callback", 1, events="done:u")
_DISPLAY = Interface("wl_display", 1, "sync:n get_registry:n")
_REGISTRY = Interface("wl_registry", 1, "bind:usun", "global:usu global_remove:u")
_OUTPUT = Interface("wl_output", 4, events="geometry:iiiiissi mode:uiii done scale:i name:s description:s")
_OUTPUT_ORDER = Interface("kde_output_order_v1", 1, events="output:s done")


@cache
def _client() -> ctypes.CDLL:
    client = ctypes.CDLL("libwayland-client.so.0")
    client.wl_display_connect.restype = client.wl_proxy_marshal_array_constructor_versioned.restype = c_void_p
    return client


class Proxy:
    """An object of the compositor's, with the arguments of each event that it has sent, by the event's name."""

    def __init__(self, address: int, interface: Interface) -> None:
        self._address, self._interface = c_void_p(address), interface
        self.events: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._made: list[Proxy] = []
        if interface.events:
            _listening[address] = self
            _client().wl_proxy_add_dispatcher(self._address, _DISPATCHER, None, None)

    def request(self, name: str, *arguments: int | str) -> None:
        _client().wl_proxy_marshal_array(self._address, *self._message(name, arguments))

    def create(self, name: str, interface: Interface, *arguments: int | str) -> "Proxy":
        """A request whose last argument is a new object."""
        send, layout = _client().wl_proxy_marshal_array_constructor_versioned, ctypes.byref(interface.layout)
        return self._adopt(send(self._address, *self._message(name, arguments), layout, interface.version), interface)

    def _message(self, name: str, arguments: tuple[int | str, ...]) -> tuple[int, object]:
        opcode = [known for known, _ in self._interface.requests].index(name)
        values = [c_char_p(each.encode() if isinstance(each, str) else each) for each in arguments]
        return opcode, (c_char_p * _MOST_ARGUMENTS)(*values)

    def _adopt(self, address: int | None, interface: Interface | None) -> "Proxy":
        if not (address and interface):
            raise ConnectionError("the compositor has closed the connection")
        self._made.append(Proxy(address, interface))
        return self._made[-1]

    def receive(self, opcode: int, arguments: int) -> None:
        name, signature = self._interface.events[opcode]
        slots = (arguments + number * ctypes.sizeof(c_void_p) for number in range(len(signature)))
        self.events[name].append(tuple(map(self._argument, signature, slots)))

    def _argument(self, kind: str, slot: int) -> object:
        """`kind` is a letter of a signature. An array is taken to hold unsigned numbers."""
        if kind == "s":
            return (c_char_p.from_address(slot).value or b"").decode(errors="replace")
        if kind == "n":
            return self._adopt(c_void_p.from_address(slot).value, self._interface.creates)
        if kind == "a":
            array = POINTER(_Array).from_address(slot)[0]
            return list(memoryview(ctypes.string_at(array.data, array.size)).cast("I"))
        return (c_int if kind == "i" else c_uint32).from_address(slot).value

    def forget(self) -> None:
        """Free the objects that came of it. The compositor is not told."""
        while self._made:
            made = self._made.pop()
            made.forget()
            _listening.pop(made._address.value or 0, None)
            _client().wl_proxy_destroy(made._address)


_listening: dict[int, Proxy] = {}


def _dispatch(_data: int, target: int, opcode: int, _message: int, arguments: int) -> int:
    _listening[target].receive(opcode, arguments)
    return 0


_DISPATCHER = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_uint32, c_void_p, c_void_p)(_dispatch)


class Compositor:
    """A connection of our own. Whatever goes wrong is an OSError."""

    def __init__(self, timeout: float = 1.0) -> None:
        self._timeout, self._connection = timeout, c_void_p(_client().wl_display_connect(None))
        if not self._connection.value:
            raise ConnectionError("there is no Wayland compositor")
        self._display = Proxy(self._connection.value, _DISPLAY)
        try:
            self._registry = self._display.create("get_registry", _REGISTRY)
            self.wait_for_answers()
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        self._display.forget()
        _client().wl_display_disconnect(self._connection)

    def offers(self, name: str) -> bool:
        return any(offered == name for _, offered, _ in self._registry.events["global"])

    def bind(self, interface: Interface) -> list[Proxy]:
        """An object for each global of that interface, where the compositor has it in that version."""
        return [
            self._registry.create("bind", interface, number, name, interface.version)
            for number, name, version in self._registry.events["global"]
            if name == interface.name and version >= interface.version
        ]

    def wait_for_answers(self) -> None:
        """Send the requests so far, and collect the events that they cause."""
        client, callback = _client(), self._display.create("sync", CALLBACK)
        client.wl_display_flush(self._connection)
        while not callback.events["done"]:
            is_readable = select.select([client.wl_display_get_fd(self._connection)], [], [], self._timeout)[0]
            if not is_readable or client.wl_display_dispatch(self._connection) < 0:
                raise ConnectionError("the compositor does not answer")


def kde_primary_corner(compositor: Compositor) -> tuple[int, int] | None:
    """Wayland has no primary monitor, but KWin lists the outputs by rank."""
    rankings, outputs = compositor.bind(_OUTPUT_ORDER), compositor.bind(_OUTPUT)
    compositor.wait_for_answers()
    first = [name for ranking in rankings for name in ranking.events["output"]][:1]
    return next(
        (output.events["geometry"][0][:2] for output in outputs if first and output.events["name"] == first), None
    )
