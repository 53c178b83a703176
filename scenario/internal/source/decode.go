package source

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

const (
	otherImage = "this is an image, but not a PNG; save a painted mask as PNG"
	godotScene = "this is a binary scene of Godot, which is not read; export the level as a Tiled map, or its collision shapes as a PNG mask"
)

// binaryFormats are those that people may take for a level.
var binaryFormats = []struct{ magic, advice string }{
	{"\xff\xd8\xff", otherImage}, {"GIF8", otherImage}, {"RIFF", otherImage}, {"8BPS", otherImage}, {"gimp xcf", otherImage},
	{"RSRC", godotScene}, {"RSCC", godotScene},
	{"\x00\x00\x27\x0a", "this is a shapefile, which is not read; convert it to GeoJSON, as with ogr2ogr"},
}

// decode sets the file's text from its bytes, which are UTF-8 unless a byte-order mark says UTF-16.
func (f *File) decode(data []byte) error {
	for _, format := range binaryFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return errors.New(format.advice)
		}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	// Old Windows tools end a file with Ctrl-Z, and fixed-size writers with zeros.
	text := strings.TrimRight(strings.TrimLeft(string(data), "\uFEFF"), "\x1a\x00")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the file is empty")
	case strings.HasPrefix(text, "version https://git-lfs"):
		return errors.New("this is only a Git LFS pointer; fetch the file with git lfs pull")
	}
	f.Text = text
	for offset, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[offset:], "\uFFFD") {
			f.At(offset).Fail("this is not UTF-8 text; save the file as UTF-8 or, if it is compressed, unpack it")
			f.Text = ""
			break
		}
	}
	return nil
}
