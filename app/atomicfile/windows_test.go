//go:build windows

package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAFileThatIsHeldForAMomentIsWrittenAndOneThatStaysHeldIsNamed(t *testing.T) {
	name := filepath.Join(t.TempDir(), "scene.tscn")
	if err := WriteBytes(name, []byte("old")); err != nil {
		t.Fatal(err)
	}
	holder, err := os.Open(name) // Go does not let others delete or replace a file that it has open
	if err != nil {
		t.Fatal(err)
	}
	if err := WriteBytes(name, nil); err == nil || !strings.Contains(err.Error(), "another program has it open") {
		t.Errorf("while it is held: %v", err)
	}
	err = Write(name, func(out io.Writer) error {
		time.AfterFunc(100*time.Millisecond, func() { _ = holder.Close() })
		_, err := io.WriteString(out, "new")
		return err
	})
	if data, _ := os.ReadFile(name); err != nil || string(data) != "new" {
		t.Errorf("once it is let go: %v, %q", err, data)
	}
}
