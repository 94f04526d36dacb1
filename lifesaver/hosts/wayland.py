"""Going fullscreen on Wayland, where it must wait until the window has drawn.

sway 1.7 can crash on an SDL window that is fullscreen from its start.
"""

import pygame

POLLS_TO_WAIT = 3


class LateFullscreen:
    def __init__(self) -> None:
        self.is_needed = pygame.display.get_driver() == "wayland"
        self._waiting: list[tuple[pygame.Window, int]] = []
        self._polls = 0

    def new_window(self, size: tuple[int, int], place: int) -> pygame.Window:
        window = pygame.Window("Lifesaver", size, (place, place), hidden=True, borderless=True)
        window.get_surface()
        window.show()
        window.flip()
        self._waiting.append((window, place))
        self._polls = 0
        return window

    def poll(self) -> None:
        self._polls += 1
        while self._waiting and self._polls >= POLLS_TO_WAIT:
            window, place = self._waiting.pop()
            window.position = place, place  # It is by its position that SDL picks the window's monitor.
            window.set_fullscreen(True)
