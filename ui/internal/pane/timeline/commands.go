package timeline

import (
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	feed := func() document.FeedState { return p.State().Entities.Feed }
	hasFeed := func() bool { return feed().Name != "" }
	timed := func() bool { return hasFeed() && feed().Timed }
	return []session.Command{
		{ID: "feed.open", Title: p.Tr("Open feed…"), Enabled: p.HasScene, Run: p.chooseFeed},
		{ID: "feed.close", Title: p.Tr("Close feed"), Enabled: hasFeed, Run: p.Document().CloseFeed},
		{ID: "play.toggle", Title: p.Tr("Play or pause"), Keys: "Space", Enabled: timed, Run: p.togglePlayback},
		{
			ID: "play.start", Title: p.Tr("Back to the start"), Enabled: timed,
			Run: func() { p.Document().Seek(feed().Start) },
		},
		{
			ID: "play.back", Title: p.Tr("Step back"), Keys: ",", Enabled: timed, Run: func() {
				p.Document().Step(false)
			},
		},
		{ID: "play.on", Title: p.Tr("Step forward"), Keys: ".", Enabled: timed, Run: func() {
			p.Document().Step(true)
		}},
		{
			ID: "play.loop", Title: p.Tr("Loop"), Enabled: timed, Checked: func() bool {
				return p.loop
			}, Run: p.toggleLoop,
		},
		{
			ID: "play.live", Title: p.Tr("Follow the end of the feed"), Enabled: timed,
			Checked: func() bool { return feed().Live }, Run: p.Document().GoLive,
		},
	}
}

func (p *Pane) toggleLoop() {
	p.loop = !p.loop
	p.keepPlaying()
}

func (p *Pane) chooseFeed() {
	p.Do(session.ChooseFile{
		Title: p.Tr("Open feed…"), Filter: "JSON Lines", Extensions: []string{"jsonl", "ndjson", "json", "log", "txt"},
		Chosen: func(path string) {
			p.Document().OpenFeed(path, nil)
			p.Do(session.ShowPane{ID: session.TimelinePane})
		},
	})
}

// Handle implements [session.ActionHandler].
func (p *Pane) Handle(action session.Action) {
	if _, ok := action.(session.PlayFeed); ok {
		p.loop = true
		if !p.Repeatable {
			p.Document().Play(p.speed, p.loop)
		}
	}
}
