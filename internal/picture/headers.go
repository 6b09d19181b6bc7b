package picture

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
)

// This file reads the sizes of the high dynamic range formats, whose pixels are not decoded.

// longestHeader bounds the search through a header of any length.
const longestHeader = 1 << 20

// exrSize finds the attribute dataWindow. Each attribute is a name, a type, a length and that many bytes.
func exrSize(file *bufio.Reader) (width, height float32, err error) {
	header := bufio.NewReader(io.LimitReader(file, longestHeader))
	_, err = header.Discard(8)
	for err == nil {
		var length uint32
		name, _ := header.ReadString(0)
		_, _ = header.ReadString(0) // the end of the file shows on the next line
		if err := binary.Read(header, binary.LittleEndian, &length); err != nil {
			return 0, 0, err
		}
		if name == "dataWindow\x00" {
			var box struct{ Left, Top, Right, Bottom int32 }
			err = binary.Read(header, binary.LittleEndian, &box)
			return float32(box.Right) - float32(box.Left) + 1, float32(box.Bottom) - float32(box.Top) + 1, err
		}
		_, err = header.Discard(int(min(length, longestHeader)))
	}
	return 0, 0, err
}

// radianceSize reads the line after the first blank one of an .hdr file.
func radianceSize(file *bufio.Reader) (width, height float32, err error) {
	lines := bufio.NewScanner(io.LimitReader(file, longestHeader))
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) == "" && lines.Scan() {
			_, err = fmt.Sscanf(lines.Text(), "-Y %f +X %f", &height, &width)
			return width, height, err
		}
	}
	return 0, 0, io.ErrUnexpectedEOF
}
