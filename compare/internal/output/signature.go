package output

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
)

// Signature stands in the pictures and pages that compare writes, so that a later
// run can tell them from a designer's own, such as a tileset named like its map.
const Signature = "gridless compare"

// A Mark reports whether compare wrote some content. It looks only where compare puts its mark,
// so a file that merely mentions it is not taken for compare's.
type Mark func(content []byte) bool

// Begins is the mark of a file that starts with some text.
func Begins(text string) Mark {
	return func(content []byte) bool { return bytes.HasPrefix(content, []byte(text)) }
}

const pngHeaderEnd = 33

var (
	pngText    = []byte("tEXtSoftware\x00" + Signature)
	pngChunk   = slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(pngText)-4)), pngText, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(pngText)))
	gifComment = slices.Concat([]byte{0x21, 0xFE, byte(len(Signature))}, []byte(Signature), []byte{0})
)

// SignPNG returns a PNG file with the signature in a text chunk after its header.
func SignPNG(file []byte) []byte {
	return slices.Concat(file[:pngHeaderEnd], pngChunk, file[pngHeaderEnd:])
}

// SignGIF returns a GIF file with the signature in a comment before its trailer.
func SignGIF(file []byte) []byte {
	last := len(file) - 1
	return slices.Concat(file[:last], gifComment, file[last:])
}

// IsSigned is the mark of a picture.
func IsSigned(file []byte) bool {
	if bytes.HasPrefix(file, []byte("GIF")) {
		return bytes.HasSuffix(file[:len(file)-1], gifComment)
	}
	return len(file) > pngHeaderEnd && bytes.HasPrefix(file[pngHeaderEnd:], pngChunk)
}

// Foreign reports whether there is a file at the path that has content, but not the mark.
func Foreign(path string, mark Mark) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	content, err := os.ReadFile(path)
	return err != nil || !mark(content)
}
