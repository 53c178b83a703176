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

// SignPNG returns a PNG file with the signature in a text chunk.
func SignPNG(file []byte) []byte {
	const headerEnd = 33
	chunk := []byte("tEXtSoftware\x00" + Signature)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4))
	return slices.Concat(file[:headerEnd], length, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), file[headerEnd:])
}

// SignGIF returns a GIF file with the signature in a comment before its trailer.
func SignGIF(file []byte) []byte {
	last := len(file) - 1
	return slices.Concat(file[:last], []byte{0x21, 0xFE, byte(len(Signature))}, []byte(Signature), []byte{0}, file[last:])
}

// Foreign reports whether there is a file at the path that has content, but not the mark.
func Foreign(path, mark string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	content, err := os.ReadFile(path)
	return err != nil || !bytes.Contains(content, []byte(mark))
}
