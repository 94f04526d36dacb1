"""The keys that steer the show, by SDL's codes."""

import pygame

from lifesaver.hosts.remote import Command

# pygame has no names for the media keys. Such a key's code is its scancode with this bit.
_MUTE, _LOUDER, _SOFTER, _NEXT, _PREVIOUS, _STOP, _PLAY, _AUDIO_MUTE = (
    scancode | 1 << 30 for scancode in (127, 128, 129, 258, 259, 260, 261, 262)
)

FULLSCREEN_HELP = "Right: next scene  ·  Up: pause  ·  Down: not this one again"
FULLSCREEN_KEYS = {
    pygame.K_RIGHT: Command.NEXT,
    pygame.K_UP: Command.PAUSE,
    pygame.K_DOWN: Command.LEAVE_OUT,
    pygame.K_LEFT: Command.HELP,
    _NEXT: Command.NEXT,
    _PLAY: Command.PAUSE,
    **dict.fromkeys((_PREVIOUS, _STOP, _MUTE, _AUDIO_MUTE, _LOUDER, _SOFTER), Command.NOTHING),
}

WINDOW_HELP = "Right: next scene  ·  Space: pause  ·  Delete: not this one again"
WINDOW_KEYS = {
    **FULLSCREEN_KEYS,
    pygame.K_n: Command.NEXT,
    pygame.K_SPACE: Command.PAUSE,
    pygame.K_DELETE: Command.LEAVE_OUT,
    pygame.K_BACKSPACE: Command.LEAVE_OUT,  # A Mac's key of that name.
    pygame.K_F1: Command.HELP,
}
