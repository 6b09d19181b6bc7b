package filetest

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// Pack lays values out as a binary resource does: an int as 32 bits, a string with its length and a
// final NUL, and anything of a fixed size as it is.
func Pack(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			data = binary.LittleEndian.AppendUint32(data, uint32(v))
		case string:
			data = append(append(data, Pack(len(v)+1)...), v+"\x00"...)
		default:
			var err error
			data, err = binary.Append(data, binary.LittleEndian, v)
			if err != nil {
				panic(fmt.Sprintf("a test packs a %T", v))
			}
		}
	}
	return data
}

// Binary describes a binary resource.
type Binary struct {
	Class     string
	UID       uint64
	Names     []string
	Externals [][]byte // each a packed type, path and uid
	Resources [][]byte // each a packed type, count, and names with values; the last is the file's own
}

func (b Binary) after(magic string) []byte {
	const flags = 3 // indexed resources, and uids
	data := append([]byte(magic), Pack(0, 0, 4, 4, 6, b.Class, uint64(0), flags, b.UID, [11]uint32{}, len(b.Names))...)
	for _, name := range b.Names {
		data = append(data, Pack(name)...)
	}
	data = append(data, Pack(len(b.Externals), bytes.Join(b.Externals, nil), len(b.Resources))...)
	offset := len(data) + len(b.Resources)*len(Pack("local://0", uint64(0)))
	for i, resource := range b.Resources {
		data = append(data, Pack(fmt.Sprint("local://", i), uint64(offset))...)
		offset += len(resource)
	}
	return append(data, bytes.Join(b.Resources, nil)...)
}

// Plain is the file with no compression.
func (b Binary) Plain() string { return string(b.after("RSRC")) }

// Compressed is the file in small blocks of deflate (mode 1) or zstd (mode 2).
func (b Binary) Compressed(mode int) string {
	const blockSize = 128
	data := b.after("")
	head, blocks := Pack(mode, blockSize, len(data)), []byte(nil)
	encoder, _ := zstd.NewWriter(nil) // it has no options to get wrong
	for start := 0; start <= len(data); start += blockSize {
		plain := data[start:min(start+blockSize, len(data))]
		block := encoder.EncodeAll(plain, nil)
		if mode == 1 {
			var packed bytes.Buffer
			stream := zlib.NewWriter(&packed)
			_, _ = stream.Write(plain) // a buffer takes anything
			_ = stream.Close()
			block = packed.Bytes()
		}
		head, blocks = append(head, Pack(len(block))...), append(blocks, block...)
	}
	return "RSCC" + string(head) + string(blocks) + "RSCC"
}
