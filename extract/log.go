package extract

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/scenescope/scenescope/model/geom"
)

// Log gives the renderer's two [SNAPSHOT] lines. A sample's id is its index, where the renderer prints
// Godot's instance id.
func (s *Snapshot) Log() []string {
	const samples = 3
	counters := fmt.Sprintf(
		"[SNAPSHOT] geomCount=%d collisionIncluded=%d visualIncluded=%d visualSkippedPref=%d "+
			"collisionSkippedNonRaycast=%d",
		s.Stats.GeomCount, s.Stats.CollisionIncluded, s.Stats.VisualIncluded, s.Stats.VisualSkippedPref,
		s.Stats.CollisionSkippedNonRaycast)
	shown := s.Geometry.Bounds[:min(samples, s.Geometry.Len())]
	bounds := fmt.Sprintf("[SNAPSHOT][Bounds] samples=%d", len(shown))
	if len(shown) == 0 {
		bounds += " (geometry list empty)"
	}
	for id, box := range shown {
		bounds += fmt.Sprintf(" {id=%d min=%s max=%s}", id, logVector(box.Min), logVector(box.Max))
	}
	return []string{counters, bounds}
}

func logVector(v geom.Vec3) string {
	return "(" + logNumber(v[0]) + "," + logNumber(v[1]) + "," + logNumber(v[2]) + ")"
}

// logNumber is C#'s format "0.###" for a float: seven significant digits first, and then three
// decimals with halves away from zero.
func logNumber(f float32) string {
	digits, negative := strings.CutPrefix(strconv.FormatFloat(float64(f), 'e', 6, 32), "-")
	exact, ok := new(big.Rat).SetString(digits)
	if !ok {
		return fmt.Sprint(f)
	}
	text := strings.TrimSuffix(strings.TrimRight(exact.FloatString(3), "0"), ".")
	if negative {
		return "-" + text
	}
	return text
}

// MinLogInterval is the floor of [Logger.Interval].
const MinLogInterval = 50 * time.Millisecond

// Logger decides which builds are logged, as the renderer's DebugLogConfig does. The zero Logger is off.
type Logger struct {
	// Enabled is the renderer's EnableSnapshotLog. Interval, its SnapshotLogIntervalSec, is the least time
	// between two builds that are logged.
	Enabled  bool
	Interval time.Duration

	last time.Time
}

// NewLogger makes a Logger with the renderer's defaults: on, once a second.
func NewLogger() *Logger { return &Logger{Enabled: true, Interval: time.Second} }

// Built gives the lines to log for a snapshot built at a time: those of the first build, and of each
// one that comes an interval or more after the last logged.
func (l *Logger) Built(s *Snapshot, now time.Time) []string {
	if !l.Enabled || !l.last.IsZero() && now.Sub(l.last) < max(l.Interval, MinLogInterval) {
		return nil
	}
	l.last = now
	return s.Log()
}
