// One run of the Python program, and the frames that it sends. docs/macos.md has the protocol.

#import <ScreenSaver/ScreenSaver.h>

typedef enum { MonitorsEach, MonitorsSpan, MonitorsPrimary } Monitors;

// Called on the main thread, and never after -stop.
@protocol LifesaverFeedListener
- (void)feedSentPicture:(NSBitmapImageRep *)picture;
- (void)feedSentMonitors:(Monitors)monitors listed:(unsigned)listed; // Bit 0 is monitor 1.
- (void)feedEnded:(NSString *)reason;
@end

@interface LifesaverFeed : NSObject {
    id<LifesaverFeedListener> _listener; // Not retained: it owns the feed.
    NSTask *_task;
    NSPipe *_requests, *_frames, *_errors;
    int _askedWidth, _askedHeight; // 0 while no request is open.
    BOOL _hasSentPicture;
}
- (void)startScript:(NSString *)script listener:(id<LifesaverFeedListener>)listener;
- (void)askForWidth:(int)width height:(int)height;
- (void)stop;
@end
