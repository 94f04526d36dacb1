"""An ordinary, resizable window."""

import pygame

from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.remote import Command, Remote
from lifesaver.hosts.sdl.held_keys import HeldKeys
from lifesaver.hosts.sdl.keys import WINDOW_KEYS
from lifesaver.hosts.sdl.video import REDRAW_EVENTS, start_video
from lifesaver.hosts.sdl.window_screens import open_screens
from lifesaver.paint.stills.emblem import emblem

ICON_SIZE = 128
DEFAULT_SIZE = (1280, 720)


class WindowHost:
    def __init__(self, renderer: Renderer, size: tuple[int, int] | None = None, remote: Remote | None = None) -> None:
        start_video()
        room = pygame.display.get_desktop_sizes()[0]
        scale = min(1, *(0.85 * have / want for have, want in zip(room, DEFAULT_SIZE, strict=True)))
        size = size or (round(DEFAULT_SIZE[0] * scale), round(DEFAULT_SIZE[1] * scale))
        self._renderer, self._keys, self._remote = renderer, HeldKeys(), remote
        if remote:
            remote.commands.append(Command.HELP)
        self._open(size)

    def _open(self, size: tuple[int, int]) -> None:
        def new_windows(opengl: bool) -> list[pygame.Window]:
            window = pygame.Window("Lifesaver", size, resizable=True, opengl=opengl)
            window.set_icon(pygame.image.frombytes(emblem(ICON_SIZE).tobytes(), (ICON_SIZE, ICON_SIZE), "RGBA"))
            return [window]

        self.screens = open_screens(new_windows, self._renderer)

    def is_seen(self) -> bool:
        return self.screens[0].is_seen()

    def poll(self) -> bool:
        if (screen := self.screens[0]).is_lost:
            self._open(screen.window.size)
            screen.close()
        events = pygame.event.get()
        for press in self._keys.new_presses(events):
            if press.key == pygame.K_ESCAPE:
                return False
            if self._remote and press.key in WINDOW_KEYS:
                self._remote.commands.append(WINDOW_KEYS[press.key])
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                return False
            if event.type in REDRAW_EVENTS:
                self.screens[0].invalidate()
        return True
