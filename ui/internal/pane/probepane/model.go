package probepane

import (
	"sync"

	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/extract"
)

// modelChoice is a way to sum the fields.
type modelChoice int

const (
	snapshotModel modelChoice = iota
	renderedModel
	filmModel
)

func (p *Pane) modelTitles() []string {
	return []string{p.Tr("Snapshot: AccelAt, outward"), p.Tr("Rendered: inward"), p.Tr("Film: what its rays get")}
}

// madeModel is made when a background job first needs it, and kept for as long as it fits.
type madeModel struct {
	snapshot *extract.Snapshot
	choice   modelChoice
	beta     float32
	// get also gives the snapshot that the model's field numbers belong to.
	get func() (probe.Model, *extract.Snapshot)
}

func (p *Pane) currentModel() func() (probe.Model, *extract.Snapshot) {
	result, choice, beta := p.ExtractedResult(), p.model, p.beta
	if p.made.snapshot == result.Snapshot && p.made.choice == choice && p.made.beta == beta {
		return p.made.get
	}
	get := sync.OnceValues(func() (probe.Model, *extract.Snapshot) {
		switch choice {
		case renderedModel:
			return result.Snapshot.Rendered(beta), result.Snapshot
		case filmModel:
			if f, err := film.New(result.Snapshot, result.Blockout); err == nil { // only a dump has no film
				return f, f.Snapshot
			}
		}
		return result.Snapshot, result.Snapshot
	})
	p.made = madeModel{result.Snapshot, choice, beta, get}
	return get
}
