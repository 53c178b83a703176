// Package examples_test runs the code of the manual's pages on making a game.
package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// blocks returns the text of a page's code blocks in one language, joined.
func blocks(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join("..", "docs", page))
	require.NoError(t, err)
	var all []string
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1) {
		all = append(all, block[1])
	}
	require.NotEmpty(t, all, "%s has no block of %s", page, language)
	return strings.Join(all, "\n")
}

func TestEachProgramPrintsWhatItsPageSays(t *testing.T) {
	for _, page := range []string{"walkthrough.md", "city-builder.md", "action-rpg.md"} {
		t.Run(page, func(t *testing.T) {
			folder := t.TempDir()
			write := func(file, language string) {
				require.NoError(t, os.WriteFile(filepath.Join(folder, file), []byte(blocks(t, page, language)), 0o644))
			}
			if write("main.go", "go"); page == "walkthrough.md" {
				write("keep.tmx", "xml")
			}
			output, err := exec.Command("go", "run", filepath.Join(folder, "main.go")).CombinedOutput()
			require.NoError(t, err, "%s", output)
			assert.Equal(t, blocks(t, page, "text"), string(output))
		})
	}
}
