package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Clean returns a name without surrounding space, and with its accents in one form.
func Clean(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// Shorten returns a clean name, cut between two characters to the limit on names.
func Shorten(name string) string {
	if name = Clean(name); len(name) > MaxName {
		name = Clean(strings.ToValidUTF8(name[:MaxName], ""))
	}
	return name
}

// Fold returns the form in which names are compared: in any letter case, and
// with no-break spaces and full-width letters as plain ones.
func Fold(name string) string {
	return strings.ToLower(strings.ToUpper(strings.TrimSpace(norm.NFKC.String(name))))
}

// Squash folds a keyword and drops its separators, so that one_way is oneWay.
func Squash(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, Fold(word))
}

// Printable escapes whatever could break a line or steer a terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// Quote quotes text from a file for a message, cutting it short if it is long.
func Quote(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		return strconv.Quote(short + "…")
	}
	return strconv.Quote(text)
}

// List quotes names for a message, each once, and counts those beyond the first thirty.
func List(names []string) string { return list(names, 30) }

// Many is [List] for a file, which has more room than a message.
func Many(names []string) string { return list(names, 150) }

// Few is [List] where the names are only examples, and none is to be chosen.
func Few(names []string) string { return list(names, 5) }

func list(names []string, most int) string {
	var shown []string
	seen := map[string]bool{"": true}
	for _, name := range names {
		if !seen[name] && len(shown) < most {
			shown = append(shown, Quote(name))
		}
		seen[name] = true
	}
	switch more := len(seen) - 1 - len(shown); {
	case len(shown) == 0:
		return "none"
	case more > 0:
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
	}
	return strings.Join(shown, ", ")
}

// Count formats a number of things, as "1 tile" or "2 tiles".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Suggest says what to write in place of an unknown word: the known one that
// it is a slip for, or else all of them.
func Suggest(word string, known []string) string {
	const longest = 80
	typed := []rune(Squash(word))
	best, least := "", min(len(typed)/3+2, len(typed), 4)
	for _, candidate := range known {
		if candidate == "" || len(candidate) > longest || len(typed) > longest {
			continue
		}
		if slips := editDistance(typed, []rune(Squash(candidate))); slips < least {
			best, least = candidate, slips
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return "the choices are: " + List(known)
}

// editDistance counts the letters to add, drop, change or swap with a neighbour.
func editDistance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = 1 + min(old[j], old[j+1], row[j])
			if a[i] == b[j] {
				row[j+1] = min(row[j+1], old[j])
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Matches reports whether a folded name fits a folded pattern, in which * stands for any text.
func Matches(pattern, name string) bool {
	head, rest, wild := strings.Cut(pattern, "*")
	if !wild {
		return pattern == name
	}
	name, ok := strings.CutPrefix(name, head)
	for ok {
		if head, rest, wild = strings.Cut(rest, "*"); !wild {
			return strings.HasSuffix(name, head)
		}
		_, name, ok = strings.Cut(name, head)
	}
	return false
}
