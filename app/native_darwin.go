//go:build cgo && !nogui

package app

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework AppKit

#import <AppKit/AppKit.h>
#import <objc/runtime.h>

static NSApplicationTerminateReply close_instead(id delegate, SEL selector, NSApplication *application) {
	for (NSWindow *window in [application windows]) {
		if ([window isMiniaturized]) {
			[window deminiaturize:nil];
		}
		if ([window isVisible]) {
			[window performClose:nil];
		}
	}
	return NSTerminateCancel;
}

static void close_on_quit(void) {
	Class delegate = objc_getClass("GioAppDelegate");
	class_addMethod(delegate, @selector(applicationShouldTerminate:), (IMP)close_instead, "Q@:@");
}
*/
import "C"

import (
	"image"

	gioapp "gioui.org/app"

	"github.com/scenescope/scenescope/ui"
)

// nativeWindow has little to do on macOS, which itself keeps a window within the screen.
type nativeWindow struct{}

// prepareSystem makes Cmd+Q and the Dock's Quit close the window, which asks about unsaved changes. Gio would end the
// process at once.
func prepareSystem() { C.close_on_quit() }

func (*nativeWindow) attach(gioapp.ViewEvent, *desktop, *ui.Window) {}
func (*nativeWindow) setTitle(host *desktop, title string)          { host.Option(gioapp.Title(title)) }
func (*nativeWindow) screenSize() image.Point                       { return image.Point{} }
func (*nativeWindow) wheelNotches(distance float32) float32         { return distance / 20 }
