// Package viewport turns a scene and its snapshot into pictures, and pixels back
// into nodes. It belongs to the application, and needs neither a display nor cgo.
//
// [NewContent] gathers what there is to see, away from the event loop. A [Renderer]
// draws that for a [View]. Picking, labels and framing are methods of [Content], so
// they can run while a frame is being drawn.
package viewport
