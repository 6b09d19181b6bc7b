package app

import (
	"image"
	"testing"
	"time"

	"gioui.org/io/key"
)

func TestKeysAreNamedByTheirPlaceOnlyWhereTheLayoutNeedsIt(t *testing.T) {
	for name, c := range map[string]struct {
		key  physicalKey
		want key.Name
	}{
		"Russian Ctrl+S":     {physicalKey{code: 31, plain: 'ы', shifted: 'Ы', modifiers: key.ModCtrl}, "S"},
		"Russian bracket":    {physicalKey{code: 26, plain: 'х', shifted: 'Х'}, "["},
		"Russian digit":      {physicalKey{code: 8, plain: '7', shifted: '?'}, ""},
		"Greek W":            {physicalKey{code: 17, plain: 'ς', shifted: 'Σ'}, "W"},
		"French 7":           {physicalKey{code: 8, plain: 'è', shifted: '7'}, "7"},
		"French 7 and Shift": {physicalKey{code: 8, plain: 'è', shifted: '7', modifiers: key.ModShift}, ""},
		"French Z":           {physicalKey{code: 17, plain: 'z', shifted: 'Z'}, ""},
		"German Ü":           {physicalKey{code: 26, plain: 'ü', shifted: 'Ü'}, ""},
		"Enter":              {physicalKey{code: 28, plain: '\r'}, ""},
	} {
		e, named := c.key.byPlace()
		if named != (c.want != "") || named && (e.Name != c.want || e.Modifiers != c.key.modifiers) {
			t.Errorf("%s gives %+v, %v", name, e, named)
		}
	}
}

func TestANotchOfTheWheelIsTheSameOnWaylandAndX11(t *testing.T) {
	for _, notch := range []float32{2 * x11Notches(10), waylandNotches(100), waylandNotches(150),
		-waylandNotches(-100)} {
		if notch != 1 {
			t.Errorf("a notch counts for %v", notch)
		}
	}
}

func TestAWindowShrinksOnlyIfItDoesNotFit(t *testing.T) {
	if size, shrunk := sizeWithin(image.Pt(2720, 1640), image.Pt(2880, 1560), 2); !shrunk ||
		size != image.Pt(1360, 700) {
		t.Errorf("at 200%% it is %v", size)
	}
	if _, shrunk := sizeWithin(image.Pt(1920, 1040), image.Pt(1920, 1040), 1); shrunk {
		t.Error("a window that fills the screen was shrunk")
	}
}

func TestOnlyABurstOfCloseRequestsIsAFailure(t *testing.T) {
	for gap, want := range map[time.Duration]bool{300 * time.Millisecond: true, 5 * time.Second: false} {
		var requests closeRequests
		failed := false
		for i := range 20 {
			failed = requests.add(time.Unix(1e9, 0).Add(time.Duration(i) * gap))
		}
		if failed != want {
			t.Errorf("requests %v apart count as a failure: %v", gap, failed)
		}
	}
}
