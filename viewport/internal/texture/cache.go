package texture

import (
	"runtime"
	"sync"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/internal/picture"
)

// DefaultBudget is how many bytes of decoded textures a cache holds unless it is told otherwise.
const DefaultBudget = 512 << 20

// Cache decodes textures in the background. Past its budget it drops the largest levels of all of them, so what it
// ends up with does not depend on the order in which they arrive. The zero Cache is ready, and safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	entries map[material.TextureKey]*entry
	queue   []*material.Texture
	workers int
	idle    chan struct{} // closed when the last worker stops
	arrived func()
	budget  int64
	// mostTexels is the size of the largest level that is kept, and bytes is the memory of all that are.
	mostTexels int
	bytes      int64
	version    int
}

type entry struct {
	started bool
	image   *Image
	err     error
}

// Want starts decoding the textures of a list that are not in the cache, and forgets all others. arrived, which may
// be nil, is called from another goroutine after each. A budget of 0 is [DefaultBudget].
func (c *Cache) Want(list []*material.Texture, budget int64, arrived func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if budget <= 0 {
		budget = DefaultBudget
	}
	before := c.entries
	c.entries, c.queue, c.bytes, c.arrived, c.budget = map[material.TextureKey]*entry{}, nil, 0, arrived, budget
	for _, t := range list {
		if c.entries[t.Key] != nil {
			continue
		}
		e := before[t.Key]
		if e == nil {
			e = &entry{}
		}
		c.entries[t.Key] = e
		if e.image != nil {
			c.bytes += e.image.bytes()
		} else if !e.started {
			c.queue = append(c.queue, t)
		}
	}
	if c.bytes == 0 {
		c.mostTexels = picture.MaxSide * picture.MaxSide
	}
	c.shrink()
	const mostWorkers = 4 // each holds a whole picture twice over while it works
	for ; c.workers < min(runtime.GOMAXPROCS(0), mostWorkers, len(c.queue)); c.workers++ {
		if c.workers == 0 {
			c.idle = make(chan struct{})
		}
		go c.work()
	}
}

func (c *Cache) work() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.queue) > 0 {
		t := c.queue[0]
		e := c.entries[t.Key]
		c.queue, e.started = c.queue[1:], true
		c.mu.Unlock()
		pixels, err := t.Decode()
		var decoded *Image
		if err == nil {
			decoded = NewImage(pixels)
		}
		c.mu.Lock()
		e.err, c.version = err, c.version+1
		if err == nil && c.entries[t.Key] == e {
			e.image = decoded.within(c.mostTexels)
			c.bytes += e.image.bytes()
			c.shrink()
		}
		if arrived := c.arrived; arrived != nil {
			c.mu.Unlock()
			arrived()
			c.mu.Lock()
		}
	}
	c.workers--
	if c.workers == 0 {
		close(c.idle)
	}
}

func (c *Cache) shrink() {
	for c.bytes > c.budget && c.mostTexels > 1 {
		c.mostTexels, c.bytes = c.mostTexels/2, 0
		for _, e := range c.entries {
			if e.image != nil {
				e.image = e.image.within(c.mostTexels)
				c.bytes += e.image.bytes()
			}
		}
	}
}

// Version grows whenever a texture arrives.
func (c *Cache) Version() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.version
}

// Wait returns when nothing is being decoded.
func (c *Cache) Wait() {
	c.mu.Lock()
	idle := c.idle
	c.mu.Unlock()
	if idle != nil {
		<-idle
	}
}

// Get gives a texture's image, or why it has none. Both are nil until it has been decoded, and for a nil texture.
func (c *Cache) Get(t *material.Texture) (*Image, error) {
	if t == nil {
		return nil, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[t.Key]; e != nil {
		return e.image, e.err
	}
	return nil, nil
}
