// Just those declarations of Cocoa that the view uses, so that it cross-builds without Apple's SDK.
// Instance variables can be left out: the runtime places a subclass's own when it loads the class.

#include <stddef.h>

#if __OBJC_BOOL_IS_BOOL
typedef _Bool BOOL;
#else
typedef signed char BOOL;
#endif
#define YES __objc_yes
#define NO __objc_no
#define nil ((void *)0)

typedef long NSInteger;
typedef unsigned long NSUInteger;
typedef double CGFloat, NSTimeInterval;
typedef struct CGPoint { CGFloat x, y; } NSPoint;
typedef struct CGSize { CGFloat width, height; } NSSize;
typedef struct CGRect { NSPoint origin; NSSize size; } NSRect;

enum { NSUTF8StringEncoding = 4, NSNotificationSuspensionBehaviorDeliverImmediately = 4, NSImageInterpolationLow = 2 };

enum { NSWindowOcclusionStateVisible = 1 << 1 };

@class NSDictionary;

// Foundation

NSRect NSUnionRect(NSRect one, NSRect other);

__attribute__((objc_root_class))
@interface NSObject {
    Class isa;
}
+ (instancetype)alloc;
+ (Class)class;
+ (void)cancelPreviousPerformRequestsWithTarget:(id)target selector:(SEL)selector object:(id)object;
- (instancetype)init;
- (instancetype)retain;
- (instancetype)autorelease;
- (oneway void)release;
- (void)dealloc;
- (void)performSelector:(SEL)selector withObject:(id)object afterDelay:(NSTimeInterval)delay;
- (void)performSelectorOnMainThread:(SEL)selector withObject:(id)object waitUntilDone:(BOOL)wait;
@end

@interface NSAutoreleasePool : NSObject
@end

@interface NSString : NSObject
+ (instancetype)stringWithFormat:(NSString *)format, ...;
- (instancetype)initWithFormat:(NSString *)format, ...;
- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length encoding:(NSUInteger)encoding;
- (NSUInteger)length;
- (const char *)UTF8String;
- (void)drawInRect:(NSRect)rect withAttributes:(NSDictionary *)attributes;
@end

@interface NSArray : NSObject
+ (instancetype)arrayWithObjects:(id)first, ...;
- (NSUInteger)count;
- (id)objectAtIndex:(NSUInteger)index;
- (id)lastObject;
@end

@interface NSDictionary : NSObject
+ (instancetype)dictionaryWithObjectsAndKeys:(id)first, ...;
@end

@interface NSMutableData : NSObject
+ (instancetype)data;
- (NSUInteger)length;
- (void)setLength:(NSUInteger)length;
- (void *)mutableBytes;
@end

@interface NSError : NSObject
- (NSString *)localizedDescription;
@end

@interface NSBundle : NSObject
+ (NSBundle *)bundleForClass:(Class)aClass;
- (NSString *)bundlePath;
@end

@interface NSFileHandle : NSObject
- (int)fileDescriptor;
- (void)closeFile;
@end

@interface NSPipe : NSObject
+ (NSPipe *)pipe;
- (NSFileHandle *)fileHandleForReading;
- (NSFileHandle *)fileHandleForWriting;
@end

@interface NSTask : NSObject
- (void)setLaunchPath:(NSString *)path;
- (void)setArguments:(NSArray *)arguments;
- (void)setStandardInput:(id)input;
- (void)setStandardOutput:(id)output;
- (void)setStandardError:(id)error;
- (BOOL)launchAndReturnError:(NSError **)error;
- (BOOL)isRunning;
- (void)terminate;
@end

@interface NSThread : NSObject
+ (void)detachNewThreadSelector:(SEL)selector toTarget:(id)target withObject:(id)object;
@end

@interface NSNotification : NSObject
- (id)object;
@end

@interface NSNotificationCenter : NSObject
+ (NSNotificationCenter *)defaultCenter;
- (void)addObserver:(id)observer selector:(SEL)selector name:(NSString *)name object:(id)object;
- (void)removeObserver:(id)observer;
- (void)postNotificationName:(NSString *)name object:(id)object;
@end

@interface NSDistributedNotificationCenter : NSObject
+ (NSDistributedNotificationCenter *)defaultCenter;
- (void)addObserver:(id)observer selector:(SEL)selector name:(NSString *)name object:(NSString *)object
    suspensionBehavior:(NSUInteger)behavior;
- (void)removeObserver:(id)observer name:(NSString *)name object:(NSString *)object;
@end

// AppKit

extern NSString *NSDeviceRGBColorSpace, *NSFontAttributeName, *NSForegroundColorAttributeName;
void NSRectFill(NSRect rect);

@interface NSColor : NSObject
+ (NSColor *)blackColor;
+ (NSColor *)lightGrayColor;
- (void)set;
@end

@interface NSFont : NSObject
+ (NSFont *)systemFontOfSize:(CGFloat)size;
@end

@interface NSGraphicsContext : NSObject
+ (NSGraphicsContext *)currentContext;
- (void)setImageInterpolation:(NSUInteger)interpolation;
@end

@interface NSBitmapImageRep : NSObject
- (instancetype)initWithBitmapDataPlanes:(unsigned char **)planes pixelsWide:(NSInteger)width
    pixelsHigh:(NSInteger)height bitsPerSample:(NSInteger)bits samplesPerPixel:(NSInteger)samples
    hasAlpha:(BOOL)alpha isPlanar:(BOOL)planar colorSpaceName:(NSString *)space bytesPerRow:(NSInteger)rowBytes
    bitsPerPixel:(NSInteger)pixelBits;
- (unsigned char *)bitmapData;
- (BOOL)drawInRect:(NSRect)rect;
@end

@interface NSWorkspace : NSObject
+ (NSWorkspace *)sharedWorkspace;
- (NSNotificationCenter *)notificationCenter;
- (BOOL)launchApplication:(NSString *)path;
@end

@interface NSRunningApplication : NSObject
+ (NSArray *)runningApplicationsWithBundleIdentifier:(NSString *)identifier;
- (BOOL)isTerminated;
@end

@interface NSScreen : NSObject
+ (NSArray *)screens;
- (NSRect)frame;
@end

@interface NSWindow : NSObject
- (BOOL)isVisible;
- (NSUInteger)occlusionState;
- (NSScreen *)screen;
- (CGFloat)backingScaleFactor;
@end

@interface NSView : NSObject
- (NSRect)bounds;
- (NSWindow *)window;
- (void)setNeedsDisplay:(BOOL)needed;
- (BOOL)isHiddenOrHasHiddenAncestor;
- (void)viewDidMoveToWindow;
@end

// ScreenSaver

@interface ScreenSaverView : NSView
- (instancetype)initWithFrame:(NSRect)frame isPreview:(BOOL)isPreview;
- (void)setAnimationTimeInterval:(NSTimeInterval)interval;
- (void)startAnimation;
- (void)stopAnimation;
- (BOOL)isAnimating;
@end
