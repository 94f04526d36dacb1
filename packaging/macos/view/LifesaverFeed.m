// Written without ARC, blocks or literals, so that GCC also compiles it, against GNUstep.

#import "LifesaverFeed.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { BYTES_PER_PIXEL = 4, MOST_PIXELS = 1 << 24 };

typedef struct { char magic[4]; uint32_t width, height, patches; } FrameHeader;
typedef struct { uint32_t left, top, width, height; } PatchHeader;
typedef enum { FrameRead, MonitorsRead, PipeClosed, FrameInvalid } Outcome;

static ssize_t readSome(int pipe, void *buffer, size_t size) {
    ssize_t count;
    do count = read(pipe, buffer, size);
    while (count < 0 && errno == EINTR);
    return count;
}

static BOOL readAll(int pipe, void *buffer, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = readSome(pipe, (char *)buffer + done, size - done);
        if (count <= 0) return NO;
        done += count;
    }
    return YES;
}

// Brings the canvas, which holds the frame before, up to date.
static Outcome readFrame(int pipe, FrameHeader *frame, NSMutableData *canvas, NSMutableData *scratch) {
    if (!readAll(pipe, frame, sizeof *frame)) return PipeClosed;
    // That message has a frame's header, with the setting in place of the size.
    if (!memcmp(frame->magic, "MON1", 4)) return frame->width <= MonitorsPrimary ? MonitorsRead : FrameInvalid;
    uint64_t pixels = (uint64_t)frame->width * frame->height;
    if (memcmp(frame->magic, "LIF1", 4) || !pixels || pixels > MOST_PIXELS) return FrameInvalid;
    [canvas setLength:pixels * BYTES_PER_PIXEL];
    [scratch setLength:pixels * BYTES_PER_PIXEL];
    char *target = [canvas mutableBytes], *source = [scratch mutableBytes];

    for (uint32_t number = 0; number < frame->patches; number++) {
        PatchHeader patch;
        if (!readAll(pipe, &patch, sizeof patch)) return PipeClosed;
        if ((uint64_t)patch.left + patch.width > frame->width || (uint64_t)patch.top + patch.height > frame->height)
            return FrameInvalid;
        size_t rowBytes = (size_t)patch.width * BYTES_PER_PIXEL;
        if (!readAll(pipe, source, rowBytes * patch.height)) return PipeClosed;
        for (size_t row = 0; row < patch.height; row++) {
            size_t start = (patch.top + row) * frame->width + patch.left;
            memcpy(target + start * BYTES_PER_PIXEL, source + row * rowBytes, rowBytes);
        }
    }
    return FrameRead;
}

// A copy, since AppKit may go on reading a bitmap after it was drawn.
static NSBitmapImageRep *pictureOf(NSMutableData *canvas, FrameHeader frame) {
    NSBitmapImageRep *picture = [[NSBitmapImageRep alloc]
        initWithBitmapDataPlanes:NULL pixelsWide:frame.width pixelsHigh:frame.height bitsPerSample:8
        samplesPerPixel:4 hasAlpha:YES isPlanar:NO colorSpaceName:NSDeviceRGBColorSpace
        bytesPerRow:frame.width * BYTES_PER_PIXEL bitsPerPixel:8 * BYTES_PER_PIXEL];
    if (picture) memcpy([picture bitmapData], [canvas mutableBytes], [canvas length]);
    return [picture autorelease];
}

@implementation LifesaverFeed

- (void)startScript:(NSString *)script listener:(id<LifesaverFeedListener>)listener {
    _listener = listener;
    _requests = [[NSPipe pipe] retain];
    _frames = [[NSPipe pipe] retain];
    _errors = [[NSPipe pipe] retain];
    _task = [[NSTask alloc] init];
    [_task setLaunchPath:@"/bin/sh"];
    [_task setArguments:[NSArray arrayWithObjects:script, @"_frames", nil]];
    // Given a handle and not the pipe, NSTask leaves our copy of the reading end open.
    // So a request to a child that has died cannot end the host with SIGPIPE.
    [_task setStandardInput:[_requests fileHandleForReading]];
    [_task setStandardOutput:_frames];
    [_task setStandardError:_errors];

    NSError *error = nil;
    if (_requests && _frames && _errors && [_task launchAndReturnError:&error]) {
        [NSThread detachNewThreadSelector:@selector(readFrames:) toTarget:self withObject:nil];
        [NSThread detachNewThreadSelector:@selector(readErrors:) toTarget:self withObject:nil];
    } else {
        NSString *reason = [NSString stringWithFormat:@"macOS would not start the program (%@)",
            error ? [error localizedDescription] : @"no reason given"];
        [self performSelectorOnMainThread:@selector(deliverEnd:) withObject:reason waitUntilDone:NO];
    }
}

- (void)askForWidth:(int)width height:(int)height {
    if (!_listener || (width == _askedWidth && height == _askedHeight)) return;
    const char *line = [[NSString stringWithFormat:@"frame %d %d\n", width, height] UTF8String];
    if (write([[_requests fileHandleForWriting] fileDescriptor], line, strlen(line)) > 0) {
        _askedWidth = width;
        _askedHeight = height;
    }
}

- (void)stop {
    if (!_listener) return;
    _listener = nil;
    [[_requests fileHandleForWriting] closeFile];
    if ([_task isRunning]) [_task terminate]; // It may not be reading yet.
}

- (void)dealloc {
    [_task release];
    [_requests release];
    [_frames release];
    [_errors release];
    [super dealloc];
}

// Each of the two threads retains the feed until the child's end closes its pipe.

- (void)readFrames:(id)unused {
    NSAutoreleasePool *pool = [[NSAutoreleasePool alloc] init];
    int pipe = [[_frames fileHandleForReading] fileDescriptor];
    NSMutableData *canvas = [NSMutableData data], *scratch = [NSMutableData data];
    FrameHeader frame;
    Outcome outcome;
    while ((outcome = readFrame(pipe, &frame, canvas, scratch)) == FrameRead || outcome == MonitorsRead) {
        NSAutoreleasePool *framePool = [[NSAutoreleasePool alloc] init];
        if (outcome == FrameRead) {
            NSBitmapImageRep *picture = pictureOf(canvas, frame);
            [self performSelectorOnMainThread:@selector(deliverPicture:) withObject:picture waitUntilDone:YES];
        } else {
            NSMutableData *monitors = [NSMutableData data];
            [monitors setLength:sizeof frame];
            *(FrameHeader *)[monitors mutableBytes] = frame;
            [self performSelectorOnMainThread:@selector(deliverMonitors:) withObject:monitors waitUntilDone:YES];
        }
        [framePool release];
    }
    if (outcome == FrameInvalid) {
        NSString *reason = @"the program sent something that is not a frame; install Lifesaver again";
        [self performSelectorOnMainThread:@selector(deliverEnd:) withObject:reason waitUntilDone:YES];
    }
    [pool release];
}

// The last line that the child wrote is the reason for its end.
- (void)readErrors:(id)unused {
    NSAutoreleasePool *pool = [[NSAutoreleasePool alloc] init];
    int pipe = [[_errors fileHandleForReading] fileDescriptor];
    char line[1024], letter;
    size_t length = 0;
    BOOL lineEnded = NO;
    while (readSome(pipe, &letter, 1) > 0) {
        if (letter != '\n') {
            if (lineEnded) length = 0;
            if (length < sizeof line) line[length++] = letter;
        }
        lineEnded = letter == '\n';
    }
    NSString *reason = [[[NSString alloc] initWithBytes:line length:length encoding:NSUTF8StringEncoding] autorelease];
    if (![reason length]) reason = @"the program ended without a word; run `lifesaver doctor`";
    [self performSelectorOnMainThread:@selector(deliverEnd:) withObject:reason waitUntilDone:YES];
    [pool release];
}

- (void)deliverPicture:(NSBitmapImageRep *)picture {
    _askedWidth = _askedHeight = 0;
    _hasSentPicture = YES;
    [_listener feedSentPicture:picture];
}

- (void)deliverMonitors:(NSMutableData *)monitors {
    FrameHeader *message = [monitors mutableBytes];
    [_listener feedSentMonitors:(Monitors)message->width listed:message->height];
}

// The sandbox may refuse the shell, or Python, or a library, and each says so in other words.
- (void)deliverEnd:(NSString *)reason {
    if (!_hasSentPicture)
        reason = [NSString stringWithFormat:
            @"%@\nIf macOS is in the way, `lifesaver install --watcher` does without this saver.", reason];
    [_listener feedEnded:reason];
}

@end
