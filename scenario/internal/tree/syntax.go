package tree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridless/gridless/scenario/internal/source"
)

const missingComma = "a comma or a closing bracket is missing or wrong"

// fail ends the load with a syntax error here. Expected is the cause to give
// unless the text suggests a likelier one; it is "" where a value or key belongs.
func (p *parser) fail(expected string) {
	if p.at >= len(p.text) {
		p.failEarly()
	} else if !p.file.Job().Failed() {
		p.file.At(p.at).Fail("this is not JSON: %s", syntaxCause(p.text[p.at:], expected))
	}
}

func (p *parser) failEarly() {
	p.file.At(p.at).Fail("the JSON stops too early: close every bracket, quote and comment, or save the file again")
}

func syntaxCause(rest, expected string) string {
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
	case expected == missingComma:
		return fmt.Sprintf("%s before %q", missingComma, next)
	case expected != "":
		return expected
	case next == '"':
		return `in text, write a backslash as \\ (or / in a path), a tab as \t and a line break as \n, and close the quote`
	case unicode.IsLetter(next):
		return source.Quote(word) + " needs double quotes, unless it is true, false or null in lower case"
	case word != "":
		return source.Quote(word) + " is not a number; write it like 0.5, -12 or 1e-3"
	}
	return fmt.Sprintf("%q does not belong here", next)
}
