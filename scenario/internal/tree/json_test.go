package tree

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/scenario/internal/source"
)

// plain returns a value as package json decodes it.
func plain(v Value) any {
	switch v.Kind {
	case Bool:
		return v.Raw == "true"
	case Number:
		return json.Number(v.Raw)
	case String:
		return v.Raw
	case List:
		items := []any{}
		for item := range v.Items() {
			items = append(items, plain(item))
		}
		return items
	case Map:
		members := map[string]any{}
		for member := range v.Members() {
			members[member.Key] = plain(member)
		}
		return members
	}
	return nil
}

// On text without comments or trailing commas, the parser agrees with package json.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -0.5e+3, true, null, {}], "é\n\u00e9\ud83d": ""}`, `[01]`, `[1.]`, `[-]`, `[1e]`, `[,]`, `{,}`, `[1,,2]`, `{"a":}`, `{1: 2}`,
		`["\x"]`, "[\"\t\"]", `[tru]`, `[1 2]`, `[[`, `"a`, `[1, /* c */ 2, ] // d`, `[/*`, `/`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := source.Open(fstest.MapFS{"f": {Data: []byte(text)}}, "f")
		if file.Job().Failed() || !utf8.ValidString(file.Text) {
			return
		}
		got := plain(ParseJSON(file))
		if !json.Valid([]byte(file.Text)) {
			squeezed := strings.Join(strings.Fields(file.Text), "")
			require.True(t, file.Job().Failed() || strings.Contains(squeezed, "/") || strings.Contains(squeezed, ",]") || strings.Contains(squeezed, ",}"))
		} else if err := file.Job().Err(); err != nil {
			require.ErrorContains(t, err, "levels of nesting")
		} else {
			var want any
			decoder := json.NewDecoder(strings.NewReader(file.Text))
			decoder.UseNumber()
			require.NoError(t, decoder.Decode(&want))
			require.Equal(t, want, got)
		}
	})
}
