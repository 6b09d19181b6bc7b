// Package timeline is the pane that plays an entity feed.
package timeline

import (
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Pane is the Timeline pane.
type Pane struct {
	*session.Session
	speed float64
	loop  bool
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s, speed: 1} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.TimelinePane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Timeline") }

func (p *Pane) togglePlayback() {
	if f := p.State().Entities.Feed; f.Playing || f.Live {
		p.Document().Pause()
	} else {
		p.Document().Play(p.speed, p.loop)
	}
}

// keepPlaying passes a new speed or loop on.
func (p *Pane) keepPlaying() {
	if p.State().Entities.Feed.Playing {
		p.Document().Play(p.speed, p.loop)
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	feed := p.State().Entities.Feed
	if feed.Name == "" {
		widget.EmptyNote(f, area,
			p.Tr("No feed is open. Choose Entities > Open feed to play a recording or to follow a running game."))
		return
	}
	area = area.Inset(theme.Pad, theme.Pad)
	bar := area.Top(theme.Row)
	p.CommandButton(f, "feed.close", bar.Right(theme.Row), widget.Button{Icon: icons.NavigationClose, Flat: true})
	if feed.Timed {
		p.drawTransport(f, &bar, feed)
		p.drawTrack(f, area.Inset(theme.Pad, theme.Gap), feed)
	} else {
		widget.EmptyNote(f, area, p.Tr("This feed has no times, so it is followed live."))
	}
	name := path.Base(filepath.ToSlash(feed.Name))
	if name == "-" {
		name = p.Tr("standard input")
	}
	f.Label(bar.Inset(theme.Pad, 0), p.Trf("%s: %s of %s commands", name, format.Count(feed.Applied),
		format.Count(feed.Commands)), widget.Style{Colour: f.Muted, Size: theme.SmallSize, Align: text.End})
}

func (p *Pane) drawTransport(f widget.Frame, bar *widget.Rect, feed document.FeedState) {
	button := func(id string, b widget.Button) {
		p.CommandButton(f, id, bar.Left(max(theme.Row+theme.Gap, f.ButtonWidth(b))), b)
		bar.Left(2)
	}
	play := widget.Button{Icon: icons.AVPlayArrow, Primary: true}
	if feed.Playing || feed.Live {
		play.Icon = icons.AVPause
	}
	button("play.start", widget.Button{Icon: icons.AVSkipPrevious, Flat: true})
	button("play.back", widget.Button{Icon: icons.NavigationChevronLeft, Flat: true})
	button("play.toggle", play)
	button("play.on", widget.Button{Icon: icons.NavigationChevronRight, Flat: true})
	bar.Left(theme.Pad)
	digits, end := widget.Style{Mono: true, Align: text.End}, strconv.FormatFloat(feed.End, 'f', 2, 64)
	f.Label(bar.Left(f.Measure(end, digits)), strconv.FormatFloat(feed.Now, 'f', 2, 64), digits)
	f.Run(bar, " / "+end+" s", widget.Style{Mono: true, Colour: f.Muted})
	bar.Left(2 * theme.Pad)
	speeds := []float64{0.25, 0.5, 1, 2, 4, 16}
	labels := []string{"0.25×", "0.5×", "1×", "2×", "4×", "16×"}
	current := slices.Index(speeds, p.speed)
	f.Select("play.speed", bar.Left(66), labels[current], widget.Choices(labels, current, func(i int) {
		p.speed = speeds[i]
		if p.IsOpen() {
			p.keepPlaying()
		}
	}))
	bar.Left(theme.Gap)
	button("play.loop", widget.Button{Icon: icons.AVRepeat, Flat: true})
	button("play.live", widget.Button{Label: p.Tr("Live"), Icon: icons.AVFiberManualRecord, Flat: true})
}

// drawTrack has a ruler, a bar for the commands of each stretch, and the present moment, which can be dragged.
func (p *Pane) drawTrack(f widget.Frame, area widget.Rect, feed document.FeedState) {
	span := max(feed.End-feed.Start, 1e-3)
	place := func(seconds float64) float32 { return area.X0 + area.W()*float32((seconds-feed.Start)/span) }
	mouse, now := f.HitAreaWith("timeline.track", area.Inset(-theme.Pad, 0), pointer.CursorEastWestResize), feed.Now
	if mouse.Held || mouse.Clicked || mouse.Dropped {
		share := max(0, min((mouse.At.X-area.X0)/area.W(), 1))
		now = feed.Start + span*float64(share)
		if mouse.Pressed || mouse.Moved.X != 0 {
			p.Document().Seek(now)
		}
	}
	track := area
	ruler := track.Top(theme.Row)
	f.Fill(track, f.Field)
	step := roundStep(span * 70 / float64(max(area.W(), 70)))
	for i := range int(span/step) + 1 {
		seconds := (math.Ceil(feed.Start/step) + float64(i)) * step
		if x := place(seconds); x <= area.X1+1 {
			f.Fill(widget.At(x-0.5, ruler.Y1-theme.Gap, 1, track.H()+theme.Gap), f.Border)
			label := widget.At(x-40, ruler.Y0+2, 80, theme.IconSize)
			f.Label(label, strconv.FormatFloat(seconds, 'f', max(0, -int(math.Floor(math.Log10(step)))), 64),
				widget.Style{
					Colour: f.Faint, Size: theme.SmallSize, Align: text.Middle,
				})
		}
	}
	head, busiest := place(now), max(1, slices.Max(feed.Activity))
	for i := range feed.Activity {
		bar, colour := track.Column(i, len(feed.Activity), 1), theme.Faded(f.Faint, 110)
		if bar.X0 <= head {
			colour = theme.Faded(f.Accent, 150)
		}
		f.Fill(bar.Bottom(0.7*track.H()*float32(feed.Activity[i])/float32(busiest)), colour)
	}
	f.Fill(widget.At(head-1, track.Y0, 2, track.H()), f.Text)
	f.Polygon(f.Text, f32.Pt(head-6, track.Y0-6), f32.Pt(head+6, track.Y0-6), f32.Pt(head, track.Y0+2))
}

// roundStep is the least of 1, 2 or 5 times a power of ten that is no less than a length.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
