package timeline_test

import (
	"testing"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/ui/internal/pane/timeline"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

func TestDraggingAlongTheTrackSeeks(t *testing.T) {
	d := uitest.OpenSample(t, "patrol.tscn")
	d.Show(timeline.New(d.Session))
	d.Session.Document().OpenFeed("res://patrol.jsonl", nil)
	d.Until("the feed", func() bool { return d.Shows("timeline.track") })
	track := d.Area("timeline.track")
	d.Drag(f32.Pt(track.X0+20, track.Centre().Y), track.Centre())
	feed := d.Session.State().Entities.Feed
	if share := (feed.Now - feed.Start) / (feed.End - feed.Start); !(share > 0.45 && share < 0.55) || feed.Playing {
		t.Errorf("the feed is at %v of its length", share)
	}
}
