/* A stand-in for Screen Saver Settings. It prints the handle of its 152x112 preview window, then obeys
   one letter at a time from its standard input: (d)estroy that window, (s)hrink it, come to the (f)ront. */
#include <stdio.h>
#include <windows.h>

static HWND frame, preview;

static DWORD WINAPI read_orders(void *unused) {
    for (int order; (order = getchar()) != EOF;) PostMessageW(frame, WM_APP, order, 0);
    ExitProcess(0);
}

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM w, LPARAM l) {
    if (message != WM_APP) return DefWindowProcW(window, message, w, l);
    if (w == 'd') DestroyWindow(preview);
    if (w == 's') MoveWindow(preview, 0, 0, 100, 80, TRUE);
    if (w == 'f') SetForegroundWindow(frame);
    return 0;
}

int main(void) {
    WNDCLASSW kind = {.lpfnWndProc = handle, .hbrBackground = GetStockObject(GRAY_BRUSH), .lpszClassName = L"Host"};
    RegisterClassW(&kind);
    frame = CreateWindowW(L"Host", L"Host", WS_POPUP | WS_VISIBLE, 40, 40, 152, 112, NULL, NULL, NULL, NULL);
    preview = CreateWindowW(L"Host", L"", WS_CHILD | WS_VISIBLE, 0, 0, 152, 112, frame, NULL, NULL, NULL);
    /* In Wine 8 another process can draw only below a window that says which X window it is. */
    SetPropW(preview, L"__wine_x11_whole_window", GetPropW(frame, L"__wine_x11_whole_window"));
    printf("%lu %lu\n", HandleToULong(frame), HandleToULong(preview));
    fflush(stdout);

    CreateThread(NULL, 0, read_orders, NULL, 0, NULL);
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;) DispatchMessageW(&message);
    return 0;
}
