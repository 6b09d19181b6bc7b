package model

import (
	"bufio"
	"bytes"
	"errors"
)

const nodeHeader = `[node name="`

// spellsTooManyNodes counts the nodes of a huge text scene without keeping it in memory. It leaves every
// other fault for the reading proper to find.
func (p *Project) spellsTooManyNodes(res string) bool {
	if info, err := p.stat(res); err != nil || info.Size() <= int64(MaxNodes*len(nodeHeader)) ||
		info.Size() > MaxFileBytes {
		return false
	}
	file, err := p.fsys.Open(fsPath(res))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	lines, nodes := bufio.NewReaderSize(file, 1<<20), 0
	for nodes <= MaxNodes {
		line, err := lines.ReadSlice('\n')
		if bytes.HasPrefix(line, []byte(nodeHeader)) {
			nodes++
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
	}
	return nodes > MaxNodes
}
