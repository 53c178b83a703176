package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A gid is a tile's number in the map, under four bits of flags.
type gid uint32

const (
	flipHorizontal gid = 1 << (31 - iota)
	flipVertical
	flipDiagonal // On a hexagonal map, a turn of 60°.
	turn120
	allFlags = flipHorizontal | flipVertical | flipDiagonal | turn120
)

// readGID also takes the negative numbers that tools with signed integers write.
func readGID(v tree.Value) gid {
	if plain, err := strconv.ParseUint(v.Raw, 10, 32); err == nil {
		return gid(plain)
	}
	number := v.Float()
	if number != math.Trunc(number) || number < math.MinInt32 || number > math.MaxUint32 {
		v.Want("a tile number of 32 bits")
		return 0
	}
	return gid(int64(number))
}

// readCells calls visit for each cell of a layer or chunk that is not empty, row by row.
func readCells(layer, chunk tree.Object, visit func(x, y int, tile gid)) {
	width, height := chunk.Get("width").Int(), chunk.Get("height").Int()
	if !chunk.SpendGrid(width, height) {
		return
	}
	left, top, count := chunk.Get("x").IntOr(0), chunk.Get("y").IntOr(0), 0
	add := func(tile gid) {
		if tile&^allFlags != 0 && count < width*height {
			visit(left+count%width, top+count/width, tile)
		}
		count++
	}
	data := chunk.Get("data")
	switch encoding := layer.Get("encoding"); {
	case data.Kind != tree.String:
		for cell := range data.Items() {
			add(readGID(cell))
		}
	case encoding.Raw != "" && encoding.Choice("csv", "base64") == "base64":
		for raw := unpack(data, layer.Get("compression"), 4*width*height); len(raw) >= 4; raw = raw[4:] {
			add(gid(binary.LittleEndian.Uint32(raw)))
		}
	default:
		for text := range strings.FieldsFuncSeq(data.Raw, func(r rune) bool { return r == ',' || r <= ' ' }) {
			add(readGID(tree.Value{Spot: data.Spot, Kind: tree.String, Key: "data", Raw: text}))
		}
	}
	if count != width*height {
		data.Fail("the layer %s has data for %s, but is %d × %d here", source.Quote(layer.Get("name").Text()), source.Count(count, "cell"), width, height)
	}
}

// unpack decodes base64 data, and never inflates it past the size that the layer states.
func unpack(data, compression tree.Value, size int) []byte {
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data.Raw), ""), "="))
	if err != nil {
		data.Fail("the tile data is not base64: %w", err)
		return nil
	}
	var stream io.Reader = bytes.NewReader(packed)
	method := ""
	if compression.Raw != "" {
		method = compression.Choice("gzip", "zlib", "zstd")
	}
	switch method {
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(128<<20)); err == nil {
			defer decoder.Close()
			stream = decoder
		}
	}
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(stream, int64(size)+1))
	}
	if err != nil {
		data.Fail("the tile data is not sound %s: %w", method, err)
	} else if len(raw) > size {
		data.Fail("the tile data unpacks to more than the limit of %d bytes that its width and height set", size)
	}
	if data.Job().Failed() {
		return nil
	}
	return raw
}
