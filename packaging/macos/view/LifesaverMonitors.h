// Where a view lies among the monitors. One whose monitor macOS does not tell counts as the only one.

#import <ScreenSaver/ScreenSaver.h>

// `listed` has a bit for each monitor, from the left. If none of those is there, the primary one is chosen.
BOOL LifesaverIsOnChosenMonitor(NSView *view, unsigned listed);

// The rectangle that holds all monitors, in the coordinates of a view that fills one of them.
NSRect LifesaverSpanAround(NSView *view);
