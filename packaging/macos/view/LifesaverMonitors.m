#import "LifesaverMonitors.h"

// From the left, and from the top where two begin alike. AppKit's y runs upward.
static unsigned monitorsBefore(NSRect own) {
    NSArray *screens = [NSScreen screens];
    unsigned count = 0;
    for (NSUInteger number = 0; number < [screens count]; number++) {
        NSRect other = [(NSScreen *)[screens objectAtIndex:number] frame];
        BOOL isHigher = other.origin.y + other.size.height > own.origin.y + own.size.height;
        count += other.origin.x < own.origin.x || (other.origin.x == own.origin.x && isHigher);
    }
    return count;
}

BOOL LifesaverIsOnChosenMonitor(NSView *view, unsigned listed) {
    NSScreen *screen = [[view window] screen];
    if (!screen) return YES;
    NSRect own = [screen frame];
    unsigned long long present = listed & ((1ULL << [[NSScreen screens] count]) - 1);
    if (present) return (present >> monitorsBefore(own)) & 1;
    return own.origin.x == 0 && own.origin.y == 0; // AppKit puts the primary monitor there.
}

NSRect LifesaverSpanAround(NSView *view) {
    NSScreen *screen = [[view window] screen];
    if (!screen) return [view bounds];
    NSRect own = [screen frame], span = own;
    NSArray *screens = [NSScreen screens];
    for (NSUInteger number = 0; number < [screens count]; number++)
        span = NSUnionRect(span, [(NSScreen *)[screens objectAtIndex:number] frame]);

    // Some hosts size the view in pixels, not in points.
    CGFloat across = [view bounds].size.width / own.size.width, down = [view bounds].size.height / own.size.height;
    span.origin.x = (span.origin.x - own.origin.x) * across;
    span.origin.y = (span.origin.y - own.origin.y) * down;
    span.size.width *= across;
    span.size.height *= down;
    return span;
}
