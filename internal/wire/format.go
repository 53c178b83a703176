// Package wire is the binary form of saves: a checked envelope, and
// little-endian values that read the same on every platform. docs/saves.md
// gives the layout.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
)

// A Format is one sort of save.
type Format struct {
	// Magic is the 8 bytes that a save starts with. All ours start with "GRIDLS".
	Magic string
	// Name says in messages what is saved, as in "world".
	Name string
	// Version is the one written, from 1 on. Every earlier one is read too.
	Version uint32
}

// MaxBytes is the most that a save may hold: what an int counts on any platform.
const MaxBytes = math.MaxInt32

const (
	magicBytes = 8
	family     = "GRIDLS"
	// A header is the magic, the version, the body's length, the body's checksum and its own.
	headerBytes = magicBytes + 4 + 8 + 4 + 4
	// firstBytes is the most that is allocated on a header's word alone.
	firstBytes = 32 << 20
)

var le = binary.LittleEndian

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Write puts what a Writer holds in an envelope.
func (f Format) Write(dst io.Writer, body *Writer) error {
	if dst == nil {
		return fmt.Errorf("there is no writer to save the %s to", f.Name)
	}
	if len(body.data) > MaxBytes {
		return fmt.Errorf("the %s takes %d bytes, and a save holds at most %d", f.Name, len(body.data), MaxBytes)
	}
	header := le.AppendUint32(le.AppendUint64(le.AppendUint32([]byte(f.Magic), f.Version), uint64(len(body.data))), checksum(body.data))
	for _, data := range [][]byte{le.AppendUint32(header, checksum(header)), body.data} {
		if _, err := dst.Write(data); err != nil {
			return fmt.Errorf("saving the %s: %w", f.Name, err)
		}
	}
	return nil
}

// Read checks an envelope and returns its body. It reads not a byte beyond the
// save, so several can follow each other in one stream.
func (f Format) Read(src io.Reader) (*Reader, error) {
	if src == nil {
		return nil, fmt.Errorf("there is no reader to load the %s from", f.Name)
	}
	var header [headerBytes]byte
	n, err := io.ReadFull(src, header[:])
	switch magic := string(header[:min(n, magicBytes)]); {
	case n >= magicBytes && magic != f.Magic && magic[:len(family)] == family:
		return nil, fmt.Errorf("this is not a saved %s but another sort of save: it starts with %q, not %q", f.Name, magic, f.Magic)
	case magic != f.Magic[:len(magic)]:
		return nil, fmt.Errorf("this is not a saved %s: it starts with %q, not %q", f.Name, magic, f.Magic)
	case err != nil:
		return nil, f.failure(err, n, headerBytes)
	}
	version, length, sum := le.Uint32(header[8:]), le.Uint64(header[12:]), le.Uint32(header[20:])
	switch {
	case version > f.Version:
		return nil, fmt.Errorf("the saved %s is of version %d, and this release reads up to %d: it comes from a later release, or is damaged", f.Name, version, f.Version)
	case version == 0 || checksum(header[:24]) != le.Uint32(header[24:]):
		return nil, fmt.Errorf("the saved %s is damaged: its header fails its checksum", f.Name)
	case length > MaxBytes:
		return nil, fmt.Errorf("the saved %s is too large: it claims %d bytes, and the limit is %d", f.Name, length, MaxBytes)
	}
	var data []byte
	for len(data) < int(length) {
		more := min(int(length)-len(data), max(firstBytes, len(data)))
		data = slices.Grow(data, more)
		n, err := io.ReadFull(src, data[len(data):len(data)+more])
		if data = data[:len(data)+n]; err != nil {
			return nil, f.failure(err, headerBytes+len(data), headerBytes+length)
		}
	}
	if checksum(data) != sum {
		return nil, fmt.Errorf("the saved %s is damaged: it fails its checksum", f.Name)
	}
	return &Reader{Version: version, name: f.Name, data: data}, nil
}

func (f Format) failure(err error, got int, want uint64) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the saved %s is cut short: it ends after %d bytes, and needs %d (%w)", f.Name, got, want, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("loading the %s: %w", f.Name, err)
}

// Seal returns a save with any body, so that a fuzzer can get past the checksum.
func (f Format) Seal(body []byte) []byte {
	var file Writer
	_ = f.Write(&file, &Writer{body}) // A Writer never fails.
	return file.data
}

// Body returns what a save holds within its envelope: the inverse of [Format.Seal].
func Body(file []byte) []byte { return file[headerBytes:] }
