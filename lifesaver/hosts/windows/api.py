"""The calls into Windows that the hosts need. Without their types, ctypes would cut handles to 32 bits."""

import ctypes
import sys
from ctypes import c_int, c_short, c_ssize_t, c_void_p
from ctypes.wintypes import ATOM, BOOL, DWORD, HANDLE, HDC, HWND, LONG, LPCWSTR, UINT, WORD
from typing import Any

assert sys.platform == "win32"


class WindowClass(ctypes.Structure):
    _fields_ = (
        ("style", UINT),
        ("procedure", c_void_p),
        ("extra_bytes", c_int * 2),
        ("instance", HANDLE),
        ("icon", HANDLE),
        ("cursor", HANDLE),
        ("background", HANDLE),
        ("menu", LPCWSTR),
        ("name", LPCWSTR),
    )


class BitmapHeader(ctypes.Structure):
    _fields_ = (
        ("size", DWORD),
        ("width", LONG),
        ("height", LONG),
        ("planes", WORD),
        ("bits", WORD),
        ("unused", DWORD * 6),
    )


def _library(name: str, **signatures: tuple[Any, ...]) -> ctypes.WinDLL:
    """Each signature is the result's type, then those of the arguments."""
    library = ctypes.WinDLL(name, use_last_error=True)
    for function_name, (result, *arguments) in signatures.items():
        if function := getattr(library, function_name, None):  # Early Windows 10 lacks the DPI calls.
            function.restype, function.argtypes = result, arguments
    return library


user32 = _library(
    "user32",
    CreateWindowExW=(HWND, DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, HWND, HANDLE, HANDLE, c_void_p),
    DispatchMessageW=(c_ssize_t, c_void_p),
    GetAsyncKeyState=(c_short, c_int),
    GetClientRect=(BOOL, HWND, c_void_p),
    GetDC=(HDC, HWND),
    GetForegroundWindow=(HWND,),
    GetWindowDpiAwarenessContext=(HANDLE, HWND),
    GetWindowLongW=(LONG, HWND, c_int),
    GetWindowThreadProcessId=(DWORD, HWND, c_void_p),
    IsWindow=(BOOL, HWND),
    IsWindowVisible=(BOOL, HWND),
    LoadCursorW=(HANDLE, HANDLE, c_void_p),
    MoveWindow=(BOOL, HWND, *[c_int] * 4, BOOL),
    PeekMessageW=(BOOL, c_void_p, HWND, UINT, UINT, UINT),
    RegisterClassW=(ATOM, c_void_p),
    ReleaseDC=(c_int, HWND, HDC),
    SetThreadDpiAwarenessContext=(HANDLE, HANDLE),
    SetWindowLongW=(LONG, HWND, c_int, LONG),
    SetWindowPos=(BOOL, HWND, HWND, *[c_int] * 4, UINT),
)
gdi32 = _library("gdi32", SetDIBitsToDevice=(c_int, HDC, *[c_int] * 8, c_void_p, c_void_p, UINT))
