package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/gridless/gridless/scenario/internal/source"
)

// maxLaxValues bounds the syntax tree that is built to strip comments and
// trailing commas. Standard JSON needs none.
const maxLaxValues = 4_000_000

// ParseJSON reads JSON, which may have comments and trailing commas.
func ParseJSON(file *source.File) Value {
	values := survey(file)
	text := file.Text
	if data := []byte(text + "\n"); !file.Job().Failed() && !json.Valid(data) {
		if values > maxLaxValues {
			file.Whole().Fail("this is not standard JSON, and passes the limit of %d values for JSON with comments", maxLaxValues)
		} else if data, err := hujson.Standardize(data); err != nil {
			explain(file, err)
		} else {
			text = string(data)
		}
	}
	if file.Job().Failed() {
		return Value{Spot: file.Whole()}
	}
	start := skipSeparators(text, 0)
	root, _ := first(file.At(start), text[start:])
	return root
}

// survey holds the file to the limit on nesting, and counts its values roughly.
func survey(file *source.File) (values int) {
	text, depth := file.Text, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += stringLength(text[i:]) - 1
		case '/':
			i += commentLength(text[i:]) - 1
		case ',':
			values++
		case ']', '}':
			depth--
		case '[', '{':
			values++
			if depth++; depth > source.MaxDepth {
				file.At(i).Fail("this passes the limit of %d levels of nesting", source.MaxDepth)
				return values
			}
		}
	}
	return values
}

func stringLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == '"' {
			return i + 1
		}
	}
	return len(text)
}

func commentLength(text string) int {
	closer := "\n"
	if strings.HasPrefix(text, "/*") {
		closer = "*/"
	} else if !strings.HasPrefix(text, "//") {
		return 1
	}
	_, rest, _ := strings.Cut(text[2:], closer)
	return len(text) - len(rest)
}

func skipSeparators(text string, i int) int {
	for i < len(text) && (text[i] <= ' ' || text[i] == ',' || text[i] == ':') {
		i++
	}
	return i
}

// first returns the value with which valid JSON text starts, and its length.
func first(at source.Spot, text string) (Value, int) {
	length := 0
	switch text[0] {
	case '"':
		length = stringLength(text)
		content := text[1 : length-1]
		if strings.Contains(content, `\`) {
			content = hujson.Literal(text[:length]).String()
		}
		return Value{Spot: at, Kind: String, Raw: content}, length
	case '[':
		length = bracketLength(text)
		return Value{Spot: at, Kind: List, Raw: text[:length]}, length
	case '{':
		length = bracketLength(text)
		return Value{Spot: at, Kind: Map, Raw: text[:length]}, length
	}
	for length < len(text) && text[length] > ' ' && text[length] != ',' && text[length] != ']' && text[length] != '}' {
		length++
	}
	switch text[0] {
	case 'n':
		return Value{Spot: at}, length
	case 't', 'f':
		return Value{Spot: at, Kind: Bool, Raw: text[:length]}, length
	}
	return Value{Spot: at, Kind: Number, Raw: text[:length]}, length
}

func bracketLength(text string) int {
	for i, depth := 0, 0; ; i++ {
		switch text[i] {
		case '"':
			i += stringLength(text[i:]) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}

// split yields the children of a list or map from JSON.
func (v Value) split(yield func(Value) bool) {
	i := skipSeparators(v.Raw, 1)
	next := func() Value {
		child, length := first(v.File.At(v.Offset+i), v.Raw[i:])
		i = skipSeparators(v.Raw, i+length)
		return child
	}
	for i < len(v.Raw)-1 && !v.Job().Failed() {
		key := v.Key
		if v.Kind == Map {
			key = next().Raw
		}
		child := next()
		if child.Key = key; !yield(child) {
			return
		}
	}
}

// explain fails the job with a syntax error, and its likely cause.
func explain(file *source.File, err error) {
	var line, column, offset int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column) // Failing that, the file's start.
	for ; line > 1 && offset < len(file.Text); line-- {
		_, rest, _ := strings.Cut(file.Text[offset:], "\n")
		offset = len(file.Text) - len(rest)
	}
	offset = min(offset+max(column-1, 0), len(file.Text))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		file.At(offset).Fail("the JSON stops too early: close every bracket, quote and comment, or save the file again")
		return
	}
	file.At(offset).Fail("this is not JSON: %s", syntaxCause(file.Text[offset:], err.Error()))
}

func syntaxCause(rest, complaint string) string {
	next, _ := utf8.DecodeRuneInString(rest)
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("+-._", r)
	}))]
	switch folded := strings.TrimLeft(strings.ToLower(word), "+-"); {
	case folded == "nan" || folded == "inf" || folded == "infinity":
		return word + " is not a finite number; write one that is"
	case next == '`':
		return "remove the Markdown code fence (```)"
	case strings.HasPrefix(rest, "<<<<<<<"):
		return "resolve the merge conflict"
	case next == '#':
		return "a comment starts with //, not #"
	case strings.ContainsRune("'‘’“”„", next):
		return fmt.Sprintf(`use straight double quotes (") in place of %c`, next)
	case !unicode.IsPrint(next):
		return fmt.Sprintf("remove the invisible character %U, or make it a plain space", next)
	case strings.Contains(complaint, "after top-level"):
		return "there is more after the closing bracket; a file holds one object"
	case strings.Contains(complaint, "after object name"):
		return "a colon is missing after the key"
	case strings.Contains(complaint, "after object value"), strings.Contains(complaint, "after array value"):
		return fmt.Sprintf("a comma or a closing bracket is missing or wrong before %q", next)
	case next == '"':
		return `in text, write a backslash as \\ (or / in a path), a tab as \t and a line break as \n, and close the quote`
	case unicode.IsLetter(next):
		return source.Quote(word) + " needs double quotes, unless it is true, false or null in lower case"
	case word != "":
		return source.Quote(word) + " is not a number; write it like 0.5, -12 or 1e-3"
	}
	return fmt.Sprintf("%q does not belong here", next)
}
