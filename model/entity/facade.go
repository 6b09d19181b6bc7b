package entity

import (
	"context"
	"errors"
	"sync"
)

// ErrClosed is the error of presenting in a world that has been closed.
var ErrClosed = errors.New("the world has been closed")

// Facade is the way in to the entities of one world. It is safe for concurrent use, and commands take
// effect in the order of the calls. Only the first use of a visual path waits for a file.
type Facade struct {
	mu        sync.Mutex
	presenter *presenter // nil once closed
}

// NewFacade makes a world with no entities.
func NewFacade(load Loader) *Facade { return &Facade{presenter: newPresenter(load)} }

// Present creates an entity, moves it, or replaces its visual. If it fails, nothing has changed.
// The error is a *[Refusal], [ErrClosed] or the context's.
func (f *Facade) Present(ctx context.Context, s Snapshot) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.presenter == nil:
		return ErrClosed
	case s == Snapshot{}:
		return &Refusal{InvalidEntityID, "the snapshot is empty"}
	}
	return f.presenter.present(ctx, s)
}

// Remove takes an entity away. It reports false if there is none with the id.
func (f *Facade) Remove(id string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.presenter != nil && f.presenter.remove(id)
}

// Reload loads every visual again, with a loader that takes the old one's place. An entity whose scene
// can no longer be loaded keeps the visual that it has.
func (f *Facade) Reload(ctx context.Context, load Loader) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.presenter != nil {
		f.presenter.reload(ctx, load)
	}
}

// Close drops every entity and every loaded scene.
func (f *Facade) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.presenter = nil
}

// Inventory is a copy of a world's entities at one moment. It refers to no node or scene.
type Inventory struct {
	ContractVersion int
	// Entities are in order of id.
	Entities []Snapshot
}

// Inventory lists the entities. It is empty once the world is closed.
func (f *Facade) Inventory() Inventory {
	population := f.Population()
	inventory := Inventory{ContractVersion, make([]Snapshot, len(population.members))}
	for i, member := range population.members {
		inventory.Entities[i] = member.Snapshot
	}
	return inventory
}

// Population captures the entities with their visuals. Later commands do not change it.
func (f *Facade) Population() Population {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.presenter == nil {
		return Population{}
	}
	members := make([]presented, len(f.presenter.roots))
	for i, root := range f.presenter.inOrder() {
		members[i] = *root
	}
	return Population{members, f.presenter.assignments()}
}

// Stats gives the counts and times so far.
func (f *Facade) Stats() Stats {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.presenter == nil {
		return Stats{}
	}
	stats := f.presenter.stats
	stats.Live, stats.Visuals = len(f.presenter.roots), len(f.presenter.visuals)
	return stats
}
