"""Directing the camera: running a universe ahead, framing what will happen, and gliding there."""
