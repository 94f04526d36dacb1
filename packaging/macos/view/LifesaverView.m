// The saver that macOS loads. It shows the frames of the Python program, and knows nothing of Life.
//
// Hosts skip -startAnimation, skip -stopAnimation, make views that nobody sees, and start old views
// again. So it is drawing that starts the program and asks for each frame, and only while the view
// is on screen.

#import "LifesaverFeed.h"
#import "LifesaverMonitors.h"

#include <unistd.h>

enum { SMALLEST_SIDE = 8, WIDEST_PREVIEW = 640, UNSEEN_SECONDS = 10, RETRY_SECONDS = 10, EXIT_SECONDS = 2 };

static NSString *const SPAN_PICTURE = @"LifesaverSpanPicture";

@interface LifesaverView : ScreenSaverView <LifesaverFeedListener> {
    LifesaverFeed *_feed;
    NSBitmapImageRep *_picture;
    NSString *_errorMessage;
    NSRunningApplication *_systemSettings; // If that was running when the view was made.
    Monitors _monitors;
    unsigned _listedMonitors;
    unsigned _number, _failures;
    BOOL _stopped, _obsolete, _waitingToRetry, _wasUncovered;
}
- (BOOL)isThumbnail;
- (BOOL)isOnScreen;
- (BOOL)needsOwnFeed;
- (void)endFeed;
- (void)showPicture:(NSBitmapImageRep *)picture;
- (void)drawErrorMessage;
@end

static unsigned viewsMade, newestThumbnail;
static LifesaverView *spanSource; // The view whose program paints for all monitors. Not retained.

@implementation LifesaverView

- (id)initWithFrame:(NSRect)frame isPreview:(BOOL)isPreview {
    if ((self = [super initWithFrame:frame isPreview:isPreview])) {
        _number = ++viewsMade;
        NSArray *found = [NSRunningApplication runningApplicationsWithBundleIdentifier:@"com.apple.systempreferences"];
        _systemSettings = [[found lastObject] retain];
        [self setAnimationTimeInterval:1]; // Frames come at the program's pace, not at this timer's.
        // The host is never the active application, so by default it would be told nothing.
        [[NSDistributedNotificationCenter defaultCenter]
            addObserver:self selector:@selector(saverWillStop:) name:@"com.apple.screensaver.willstop" object:nil
            suspensionBehavior:NSNotificationSuspensionBehaviorDeliverImmediately];
        // No "willstop" comes when the Mac goes to sleep under the saver.
        [[[NSWorkspace sharedWorkspace] notificationCenter]
            addObserver:self selector:@selector(saverWillStop:) name:@"NSWorkspaceWillSleepNotification" object:nil];
        NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
        [center addObserver:self selector:@selector(spanPictureCame:) name:SPAN_PICTURE object:nil];
        [center addObserver:self selector:@selector(occlusionChanged:)
                       name:@"NSWindowDidChangeOcclusionStateNotification" object:nil];
    }
    return self;
}

- (void)dealloc {
    [[NSDistributedNotificationCenter defaultCenter] removeObserver:self name:nil object:nil];
    [[[NSWorkspace sharedWorkspace] notificationCenter] removeObserver:self];
    [[NSNotificationCenter defaultCenter] removeObserver:self];
    if (spanSource == self) spanSource = nil;
    [_feed stop];
    [_feed release];
    [_picture release];
    [_errorMessage release];
    [_systemSettings release];
    [super dealloc];
}

- (NSString *)pathOfResource:(NSString *)name {
    NSString *bundle = [[NSBundle bundleForClass:[LifesaverView class]] bundlePath];
    return [NSString stringWithFormat:@"%@/Contents/Resources/%@", bundle, name];
}

// Starting and stopping

- (void)startAnimation {
    [super startAnimation];
    _stopped = NO;
    [self setNeedsDisplay:YES];
}

- (void)stopAnimation {
    [super stopAnimation];
    _stopped = YES;
    [self endFeed];
}

// Since macOS 14 this is all the notice that a saver gets, and only the host's end frees its views.
// macOS starts a new host when it needs one.
- (void)saverWillStop:(NSNotification *)notification {
    if ([self isAnimating]) [self stopAnimation];
    _obsolete = YES;
    [self endFeed];
    [LifesaverView performSelector:@selector(endHost) withObject:nil afterDelay:EXIT_SECONDS];
}

+ (void)endHost {
    _exit(0);
}

- (void)viewDidMoveToWindow {
    [super viewDidMoveToWindow];
    if (![self window]) [self endFeed];
}

- (void)animateOneFrame {
    if (![self isOnScreen]) [self endFeed];
    else if (!_feed && [self needsOwnFeed]) [self setNeedsDisplay:YES];
}

- (void)occlusionChanged:(NSNotification *)notification {
    [self animateOneFrame];
}

// The host's own isPreview is unreliable.
- (BOOL)isThumbnail {
    return [self bounds].size.width <= WIDEST_PREVIEW;
}

- (BOOL)isOnScreen {
    NSSize size = [self bounds].size;
    if (_stopped || _obsolete || size.width < SMALLEST_SIDE || size.height < SMALLEST_SIDE) return NO;
    if (![[self window] isVisible] || [self isHiddenOrHasHiddenAncestor]) return NO;
    // macOS goes on drawing a preview after System Settings has quit, or has made a newer one.
    if ([_systemSettings isTerminated] || ([self isThumbnail] && _number < newestThumbnail)) return NO;
    // The host's windows are shown through another process, so "covered" is believed only after "uncovered".
    BOOL isUncovered = ([[self window] occlusionState] & NSWindowOcclusionStateVisible) != 0;
    _wasUncovered |= isUncovered;
    return isUncovered || !_wasUncovered;
}

- (BOOL)needsOwnFeed {
    if (_monitors == MonitorsPrimary) return LifesaverIsOnChosenMonitor(self, _listedMonitors);
    return _monitors == MonitorsEach || !spanSource || spanSource == self;
}

- (void)startFeed {
    // Only a new view comes here after "willstop": the saver has started again, and needs its host.
    [NSObject cancelPreviousPerformRequestsWithTarget:[LifesaverView class] selector:@selector(endHost) object:nil];
    if ([self isThumbnail]) newestThumbnail = _number;
    _monitors = MonitorsEach; // Until the program says otherwise.
    _feed = [[LifesaverFeed alloc] init];
    [_feed startScript:[self pathOfResource:@"lifesaver.sh"] listener:self];
}

- (void)endFeed {
    [_feed stop];
    [_feed autorelease];
    _feed = nil;
    if (spanSource == self) spanSource = nil;
    if (![self isThumbnail]) { // The host may keep its old views for a long time.
        [_picture release];
        _picture = nil;
    }
    [NSObject cancelPreviousPerformRequestsWithTarget:self selector:@selector(endFeed) object:nil];
}

// In the view's coordinates.
- (NSRect)pictureRect {
    return _monitors == MonitorsSpan ? LifesaverSpanAround(self) : [self bounds];
}

- (void)askForFrame {
    if (_waitingToRetry || ![self isOnScreen] || ![self needsOwnFeed]) return;
    [NSObject cancelPreviousPerformRequestsWithTarget:self selector:@selector(endFeed) object:nil];
    if (!_feed) [self startFeed];
    NSSize size = [self pictureRect].size;
    CGFloat scale = [[self window] backingScaleFactor];
    [_feed askForWidth:(int)(size.width * scale + 0.5) height:(int)(size.height * scale + 0.5)];
}

// What the feed tells

- (void)feedSentMonitors:(Monitors)monitors listed:(unsigned)listed {
    if ([self isThumbnail]) return;
    _monitors = monitors;
    _listedMonitors = listed;
    if (spanSource == self) spanSource = nil;
    if (monitors == MonitorsSpan && !spanSource) spanSource = self;
    if (![self needsOwnFeed]) [self endFeed];
    [self setNeedsDisplay:YES];
}

- (void)feedSentPicture:(NSBitmapImageRep *)picture {
    if (![self isOnScreen]) {
        [self endFeed];
        return;
    }
    [self showPicture:picture];
    if (spanSource == self) [[NSNotificationCenter defaultCenter] postNotificationName:SPAN_PICTURE object:picture];
    [self performSelector:@selector(endFeed) withObject:nil afterDelay:UNSEEN_SECONDS]; // Drawing cancels it.
}

- (void)spanPictureCame:(NSNotification *)notification {
    if (_monitors == MonitorsSpan && !_feed && [self isOnScreen]) [self showPicture:[notification object]];
}

- (void)showPicture:(NSBitmapImageRep *)picture {
    [_picture release];
    _picture = [picture retain];
    [_errorMessage release];
    _errorMessage = nil;
    [self setNeedsDisplay:YES];
}

- (void)feedEnded:(NSString *)reason {
    [_errorMessage release];
    _errorMessage = [[NSString alloc] initWithFormat:@"Lifesaver cannot run.\n%@", reason];
    _failures++;
    _waitingToRetry = YES;
    [self performSelector:@selector(retry) withObject:nil afterDelay:RETRY_SECONDS];
    [self endFeed];
    [self setNeedsDisplay:YES];
}

- (void)retry {
    _waitingToRetry = NO;
    [self setNeedsDisplay:YES];
}

// Drawing

- (BOOL)isOpaque {
    return YES;
}

- (void)drawRect:(NSRect)dirty {
    [self askForFrame]; // First, so that the next frame is painted while this one is drawn.
    if (_picture && !_errorMessage) {
        [[NSGraphicsContext currentContext] setImageInterpolation:NSImageInterpolationLow];
        [_picture drawInRect:[self pictureRect]];
        return;
    }
    [[NSColor blackColor] set];
    NSRectFill([self bounds]);
    if (_errorMessage) [self drawErrorMessage];
}

- (void)drawErrorMessage {
    NSRect box = [self bounds];
    BOOL isSmall = [self isThumbnail];
    box.origin.x = box.size.width / 16;
    box.size.width -= 2 * box.origin.x;
    box.size.height *= isSmall ? 0.94 : 0.9 - 0.08 * (_failures % 7); // It moves at each try, against burn-in.
    NSDictionary *style = [NSDictionary dictionaryWithObjectsAndKeys:
        [NSFont systemFontOfSize:isSmall ? 10 : 22], NSFontAttributeName,
        [NSColor lightGrayColor], NSForegroundColorAttributeName, nil];
    [_errorMessage drawInRect:box withAttributes:style];
}

// Options

- (BOOL)hasConfigureSheet {
    return YES;
}

// A sheet or a child of ours would be in the sandbox, and could not save the settings.
- (NSWindow *)configureSheet {
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdeprecated-declarations" // Its successor takes a block.
#endif
    if (![[NSWorkspace sharedWorkspace] launchApplication:[self pathOfResource:@"Lifesaver Settings.app"]])
        [self feedEnded:@"macOS would not open the settings from here; open Lifesaver Settings in ~/Applications"];
    return nil;
}

@end
