package screenshots_test

import (
	"testing"
)

func TestWelcomePageOpensASample(t *testing.T) {
	d := newDesk(t)
	d.looksLike("welcome")
	d.click("sample.observatory")
	d.selectNode("Observatory/Optics/Converging")
	d.looksLike("observatory")
	d.command("sample.courtyard")
	d.selectNode("Courtyard/Grove")
	d.looksLike("spreader")
}
