package source

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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

// decode sets the file's text from its bytes.
func (f *File) decode(data []byte) error {
	for _, format := range binaryFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return errors.New(format.advice)
		}
	}
	from := wideEncoding(data)
	if from == nil && !utf8.Valid(data) {
		if bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0 {
			return errors.New("this is not a text file; if it is compressed, unpack it")
		}
		data = bytes.TrimPrefix(data, []byte("\uFEFF"))
		from = f.narrowEncoding(data)
	}
	if from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return fmt.Errorf("can't decode the text; save it as UTF-8: %w", err)
		}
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
	return nil
}

// wideEncoding recognises UTF-16 and UTF-32 by a byte-order mark, or by the
// zeros in a first character that is ASCII, as it is in every format here.
func wideEncoding(data []byte) encoding.Encoding {
	if len(data) < 2 {
		return nil
	}
	head := string(data[:min(4, len(data))])
	switch {
	case head == "\xff\xfe\x00\x00" || head[1:] == "\x00\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(head, "\x00\x00"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case head[:2] == "\xff\xfe" || head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[:2] == "\xfe\xff" || head[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// narrowEncoding picks the code page of text that is not UTF-8. The syntax of
// every format is ASCII, so a wrong guess can only garble names.
func (f *File) narrowEncoding(data []byte) encoding.Encoding {
	if declared := declaredEncoding.FindSubmatch(data[:min(200, len(data))]); declared != nil {
		for _, page := range charmap.All {
			if Squash(fmt.Sprint(page)) == Squash(string(declared[1])) {
				return page
			}
		}
	}
	f.job.Warn("%q is not UTF-8, and was read as Windows-1252; if names look wrong, save it as UTF-8", f.Name)
	return charmap.Windows1252
}
