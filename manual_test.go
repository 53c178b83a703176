package gridless_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	prose := func(page string) string {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		return regexp.MustCompile("(?s)```.*?```").ReplaceAllString(string(text), "")
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(prose(page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && link[2] != "" {
				headings := regexp.MustCompile(`[^\w#\n -]`).ReplaceAllString(strings.ToLower(prose(target)), "")
				assert.True(t, strings.Contains(strings.ReplaceAll(headings, " ", "-"), "#-"+link[2]+"\n"), "%s: no heading for %s", page, link[0])
			}
		}
	}
}
