package binres

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// Ways in which a block can be compressed. Godot saves resources with zstd alone.
const (
	modeDeflate = 1
	modeZstd    = 2
	modeGzip    = 3
)

// largestBlock is far above the 4 KiB that Godot uses.
const largestBlock = 1 << 20

// unpacker unpacks a file only as far as it is read, so that memory is spent on what makes sense as a
// resource, and never on what a header claims.
type unpacker struct {
	inflater
	file          io.Reader
	head          struct{ Mode, BlockSize, Total uint32 }
	sizes, packed bytes.Buffer
	block         []byte
	data          strings.Builder
}

// unpacking reads a compressed file from just after its magic.
func unpacking(file io.Reader) cursor {
	u := &unpacker{file: file}
	c := cursor{source: u}
	switch err := binary.Read(file, binary.LittleEndian, &u.head); {
	case err != nil:
		c.damaged(cutShort)
	case u.head.Total > limit.FileBytes:
		c.fail(limit.Exceeded("once unpacked the file is larger than the limit of 1 GiB"))
	case u.head.BlockSize == 0 || u.head.BlockSize > largestBlock:
		c.damaged("its block size is impossible")
	case u.head.Mode < modeDeflate || u.head.Mode > modeGzip:
		c.fail(&diag.Diagnostic{
			Severity: diag.Error, Code: "unsupported-model", Hint: "save it again from Godot",
			Message: "the file is compressed with none of zstd, deflate and gzip",
		})
	default:
		if _, err := io.CopyN(&u.sizes, file, 4*int64(u.head.Total/u.head.BlockSize+1)); err != nil {
			c.damaged(cutShort)
		}
		u.block = make([]byte, u.head.BlockSize)
	}
	return c
}

// upTo gives the first bytes of the file: at least as many as are wanted.
func (u *unpacker) upTo(wanted int64) (string, *diag.Diagnostic) {
	const proven = 8 << 20 // past this, making room at once costs less than growing
	total := int(u.head.Total)
	if wanted > int64(total) {
		return "", limit.Damaged(cutShort)
	}
	for int64(u.data.Len()) < wanted {
		u.packed.Reset()
		if _, err := io.CopyN(&u.packed, u.file, int64(binary.LittleEndian.Uint32(u.sizes.Next(4)))); err != nil {
			return "", limit.Damaged(cutShort)
		}
		block := u.block[:min(len(u.block), total-u.data.Len())]
		if err := u.inflate(u.head.Mode, &u.packed, block); err != nil {
			return "", limit.Damaged("it cannot be unpacked: " + err.Error())
		}
		if u.data.Len() > proven {
			u.data.Grow(total - u.data.Len())
		}
		u.data.Write(block)
	}
	return u.data.String(), nil
}

// inflater needs no closing: with a concurrency of one, the decoder starts no goroutine.
type inflater struct{ zstd *zstd.Decoder }

// inflate fills block exactly.
func (f *inflater) inflate(mode uint32, packed *bytes.Buffer, block []byte) (err error) {
	var stream io.Reader
	switch mode {
	case modeDeflate:
		stream, err = zlib.NewReader(packed)
	case modeGzip:
		stream, err = gzip.NewReader(packed)
	default:
		return f.inflateZstd(packed.Bytes(), block)
	}
	if err == nil {
		_, err = io.ReadFull(stream, block)
	}
	return err
}

func (f *inflater) inflateZstd(packed, block []byte) (err error) {
	if f.zstd == nil {
		f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(8*largestBlock))
		if err != nil {
			return err
		}
	}
	out, err := f.zstd.DecodeAll(packed, block[:0])
	if err == nil && len(out) != len(block) {
		return errors.New("a block has the wrong size")
	}
	copy(block, out)
	return err
}
