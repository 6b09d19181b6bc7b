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

// unpack reads a compressed file from just after its magic, until it has the wanted number of bytes.
// Memory is spent on what the blocks really hold, and never on what the header claims.
func unpack(file io.Reader, wanted int) (string, *diag.Diagnostic) {
	var head struct{ Mode, BlockSize, Total uint32 }
	switch err := binary.Read(file, binary.LittleEndian, &head); {
	case err != nil:
		return "", limit.Damaged(cutShort)
	case head.Total > limit.FileBytes:
		return "", limit.Exceeded("once unpacked the file is larger than the limit of 1 GiB")
	case head.BlockSize == 0 || head.BlockSize > largestBlock:
		return "", limit.Damaged("its block size is impossible")
	case head.Mode < modeDeflate || head.Mode > modeGzip:
		return "", &diag.Diagnostic{
			Severity: diag.Error, Code: "unsupported-model", Hint: "save it again from Godot",
			Message: "the file is compressed with none of zstd, deflate and gzip",
		}
	}
	var sizes, packed bytes.Buffer
	if _, err := io.CopyN(&sizes, file, 4*int64(head.Total/head.BlockSize+1)); err != nil {
		return "", limit.Damaged(cutShort)
	}
	var data strings.Builder
	var blocks inflater
	defer blocks.close()
	block := make([]byte, head.BlockSize)
	for data.Len() < min(wanted, int(head.Total)) {
		packed.Reset()
		if _, err := io.CopyN(&packed, file, int64(binary.LittleEndian.Uint32(sizes.Next(4)))); err != nil {
			return "", limit.Damaged(cutShort)
		}
		block = block[:min(len(block), int(head.Total)-data.Len())]
		if err := blocks.inflate(head.Mode, &packed, block); err != nil {
			return "", limit.Damaged("it cannot be unpacked: " + err.Error())
		}
		data.Write(block)
	}
	return data.String(), nil
}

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
		if f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(8*largestBlock)); err != nil {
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

func (f *inflater) close() {
	if f.zstd != nil {
		f.zstd.Close()
	}
}
