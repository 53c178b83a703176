package tables

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/gridless/gridless/compare/internal/report"
)

// Format is a way to write a report. It serves as a flag's value.
type Format string

// The formats.
const (
	Text     Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
)

func (f *Format) String() string { return string(*f) }

// Type names the value in a flag's help.
func (f *Format) Type() string { return "FORMAT" }

// Set takes a format's name.
func (f *Format) Set(name string) error {
	switch format := Format(strings.ToLower(name)); format {
	case Text, JSON, CSV, Markdown:
		*f = format
		return nil
	}
	return errors.New("choose table, json, csv or markdown")
}

// Write writes the whole report.
func (f Format) Write(w io.Writer, r *report.Report, detail Detail) error {
	var text string
	switch f {
	case JSON:
		return json.NewEncoder(w).Encode(r)
	case CSV:
		return writeCSV(w, r)
	case Markdown:
		text = markdown(r, detail)
	default:
		text = plainText(r, detail)
	}
	_, err := io.WriteString(w, text)
	return err
}

// Tame keeps text from a file to one line that can't steer a terminal or
// reorder what stands beside it.
func Tame(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && (unicode.IsControl(r) || !unicode.Is(unicode.Zs, r)):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
