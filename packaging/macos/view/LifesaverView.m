// The saver that macOS loads. It shows the frames of the Python program, and knows nothing of Life.
//
// Hosts skip -startAnimation, skip -stopAnimation and make views that nobody sees. So it is drawing
// that starts the program and asks for each frame, and a view that is not drawn costs nothing.

#import "LifesaverFeed.h"

enum { SMALLEST_SIDE = 8, WIDEST_PREVIEW = 640, UNSEEN_SECONDS = 10, RETRY_SECONDS = 10 };

@interface LifesaverView : ScreenSaverView <LifesaverFeedListener> {
    LifesaverFeed *_feed;
    NSBitmapImageRep *_picture;
    NSString *_trouble;
    BOOL _stopped, _waitingToRetry;
    unsigned _troubles;
}
- (void)endFeed;
- (void)drawTrouble;
@end

@implementation LifesaverView

- (id)initWithFrame:(NSRect)frame isPreview:(BOOL)isPreview {
    if ((self = [super initWithFrame:frame isPreview:isPreview])) {
        [self setAnimationTimeInterval:1]; // Frames come at the program's pace, not at this timer's.
        // The host is never the active application, so by default it would be told nothing.
        [[NSDistributedNotificationCenter defaultCenter]
            addObserver:self selector:@selector(saverWillStop:) name:@"com.apple.screensaver.willstop" object:nil
            suspensionBehavior:NSNotificationSuspensionBehaviorDeliverImmediately];
    }
    return self;
}

- (void)dealloc {
    [[NSDistributedNotificationCenter defaultCenter] removeObserver:self name:nil object:nil];
    [_feed stop];
    [_feed release];
    [_picture release];
    [_trouble release];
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

// Since macOS 14 this is all the notice that a saver gets.
- (void)saverWillStop:(NSNotification *)notification {
    if ([self isAnimating]) [self stopAnimation];
    _stopped = YES;
    [self endFeed];
}

- (void)viewDidMoveToWindow {
    [super viewDidMoveToWindow];
    if (![self window]) [self endFeed];
}

- (void)endFeed {
    [_feed stop];
    [_feed autorelease];
    _feed = nil;
    if ([self bounds].size.width > WIDEST_PREVIEW) { // The host keeps its old views for ever.
        [_picture release];
        _picture = nil;
    }
    [NSObject cancelPreviousPerformRequestsWithTarget:self selector:@selector(endFeed) object:nil];
}

- (void)askForFrame {
    NSSize size = [self bounds].size;
    if (_stopped || _waitingToRetry || ![self window] || size.width < SMALLEST_SIDE || size.height < SMALLEST_SIDE)
        return;
    [NSObject cancelPreviousPerformRequestsWithTarget:self selector:@selector(endFeed) object:nil];
    if (!_feed) {
        _feed = [[LifesaverFeed alloc] init];
        [_feed startScript:[self pathOfResource:@"lifesaver.sh"] listener:self];
    }
    CGFloat scale = [[self window] backingScaleFactor];
    [_feed askForWidth:(int)(size.width * scale + 0.5) height:(int)(size.height * scale + 0.5)];
}

// What the feed tells

- (void)feedSentPicture:(NSBitmapImageRep *)picture {
    [_picture release];
    _picture = [picture retain];
    [_trouble release];
    _trouble = nil;
    [self setNeedsDisplay:YES];
    [self performSelector:@selector(endFeed) withObject:nil afterDelay:UNSEEN_SECONDS]; // Drawing cancels it.
}

- (void)feedEnded:(NSString *)reason {
    [_trouble release];
    _trouble = [[NSString alloc] initWithFormat:@"Lifesaver cannot run.\n%@", reason];
    _troubles++;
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

- (void)animateOneFrame {
}

- (void)drawRect:(NSRect)dirty {
    [self askForFrame]; // First, so that the next frame is painted while this one is drawn.
    if (_picture && !_trouble) {
        [[NSGraphicsContext currentContext] setImageInterpolation:NSImageInterpolationLow];
        [_picture drawInRect:[self bounds]];
        return;
    }
    [[NSColor blackColor] set];
    NSRectFill([self bounds]);
    if (_trouble) [self drawTrouble];
}

- (void)drawTrouble {
    NSRect box = [self bounds];
    BOOL isSmall = box.size.width <= WIDEST_PREVIEW;
    box.origin.x = box.size.width / 16;
    box.size.width -= 2 * box.origin.x;
    box.size.height *= isSmall ? 0.94 : 0.9 - 0.08 * (_troubles % 7); // It moves at each try, against burn-in.
    NSDictionary *style = [NSDictionary dictionaryWithObjectsAndKeys:
        [NSFont systemFontOfSize:isSmall ? 10 : 22], NSFontAttributeName,
        [NSColor lightGrayColor], NSForegroundColorAttributeName, nil];
    [_trouble drawInRect:box withAttributes:style];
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
