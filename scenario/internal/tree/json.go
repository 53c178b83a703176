package tree

import (
	"encoding/json"
	"strings"

	"github.com/gridless/gridless/scenario/internal/source"
)

// maxLaxValues is the most values in JSON with comments or trailing commas.
const maxLaxValues = 4_000_000

// ParseJSON reads JSON, which may have comments and trailing commas.
//
// The parser is our own because a library's either tells no offset of a value or
// fault, or builds a node for each of a tile layer's millions of cells. This one
// checks the whole file, and parses a list or map again when it is looked into.
func ParseJSON(file *source.File) Value {
	p := parser{file: file, text: file.Text}
	if file.PNG != nil {
		file.Whole().Fail("this is an image, where text belongs")
	}
	root := p.value(1)
	if p.skipSpace(); p.at < len(p.text) {
		p.fail("there is more after the closing bracket; a file holds one object")
	} else if p.lax && p.values > maxLaxValues {
		file.Whole().Fail("this is not standard JSON, and passes the limit of %d values for JSON with comments", maxLaxValues)
	}
	if file.Job().Failed() {
		return Value{Spot: file.Whole()}
	}
	return root
}

// split yields the children of a list or map from JSON.
func (v Value) split(yield func(Value) bool) {
	p := parser{file: v.File, text: v.File.Text, at: v.Offset}
	p.children(1, func(child Value) bool {
		if v.Kind == List {
			child.Key = v.Key
		}
		return yield(child)
	})
}

type parser struct {
	file *source.File
	text string
	at   int
	// values counts those so far, and lax is whether there has been a comment or a trailing comma.
	values int
	lax    bool
}

// skipSpace also skips comments. It returns the next byte, or 0 at the end.
func (p *parser) skipSpace() byte {
	for p.at < len(p.text) {
		switch next := p.text[p.at]; {
		case next == ' ' || next == '\n' || next == '\t':
			p.at++
		case next != '/':
			return next
		case strings.HasPrefix(p.text[p.at:], "//"):
			_, rest, _ := strings.Cut(p.text[p.at:], "\n")
			p.at, p.lax = len(p.text)-len(rest), true
		case strings.HasPrefix(p.text[p.at:], "/*"):
			_, rest, closed := strings.Cut(p.text[p.at+2:], "*/")
			if !closed {
				p.failEarly()
			}
			p.at, p.lax = len(p.text)-len(rest), true
		default:
			return next
		}
	}
	return 0
}

func (p *parser) value(depth int) Value {
	first := p.skipSpace()
	v := Value{Spot: p.file.At(p.at), Kind: Number}
	p.values++
	switch first {
	case '"':
		v.Kind, v.Raw = String, p.quoted()
		return v
	case '[':
		v.Kind = List
		p.children(depth, nil)
	case '{':
		v.Kind = Map
		p.children(depth, nil)
	default:
		switch word := p.word(); {
		case word == "null":
			p.at += len(word)
			return Value{Spot: v.Spot}
		case word == "true" || word == "false":
			v.Kind, p.at = Bool, p.at+len(word)
		case isNumber(word):
			p.at += len(word)
		default:
			p.fail("")
		}
	}
	v.Raw = p.text[v.Offset:p.at]
	return v
}

// children reads a list or map from its opening bracket. Yield may be nil.
func (p *parser) children(depth int, yield func(Value) bool) {
	if depth > source.MaxDepth {
		p.file.At(p.at).Fail("this passes the limit of %d levels of nesting", source.MaxDepth)
	}
	isMap, closer := p.text[p.at] == '{', byte(']')
	if isMap {
		closer = '}'
	}
	p.at++
	for afterComma := false; !p.file.Job().Failed(); afterComma = true {
		if p.skipSpace() == closer {
			p.at, p.lax = p.at+1, p.lax || afterComma
			return
		}
		key := ""
		if isMap {
			key = p.key()
		}
		child := p.value(depth + 1)
		if child.Key = key; yield != nil && !yield(child) {
			return
		}
		switch p.skipSpace() {
		case ',':
			p.at++
		case closer:
			p.at++
			return
		default:
			p.fail(missingComma)
		}
	}
}

func (p *parser) key() string {
	if p.skipSpace() != '"' {
		p.fail("")
		return ""
	}
	key := p.quoted()
	if p.skipSpace() == ':' {
		p.at++
	} else {
		p.fail("a colon is missing after the key")
	}
	return key
}

func (p *parser) quoted() string {
	plain := true
	for end := p.at + 1; end < len(p.text); end++ {
		switch next := p.text[end]; {
		case next == '\\':
			plain, end = false, end+1
		case next < ' ':
			plain = false
		case next == '"' && plain:
			content := p.text[p.at+1 : end]
			p.at = end + 1
			return content
		case next == '"':
			var content string
			if json.Unmarshal([]byte(p.text[p.at:end+1]), &content) != nil {
				p.fail("")
			}
			p.at = end + 1
			return content
		}
	}
	p.at = len(p.text)
	p.failEarly()
	return ""
}

// word returns the letters, digits and signs that come next.
func (p *parser) word() string {
	end := p.at
	for ; end < len(p.text); end++ {
		if c := p.text[end]; (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') && c != '-' && c != '+' && c != '.' {
			break
		}
	}
	return p.text[p.at:end]
}

func isNumber(word string) bool {
	digits := func() bool {
		before := len(word)
		for word != "" && '0' <= word[0] && word[0] <= '9' {
			word = word[1:]
		}
		return len(word) < before
	}
	take := func(a, b byte) bool {
		found := word != "" && (word[0] == a || word[0] == b)
		if found {
			word = word[1:]
		}
		return found
	}
	take('-', '-')
	if !take('0', '0') && !digits() || take('.', '.') && !digits() {
		return false
	}
	if take('e', 'E') {
		take('+', '-')
		return digits() && word == ""
	}
	return word == ""
}
