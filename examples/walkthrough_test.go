// Package examples_test runs the code of the manual's programs.
package examples_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	// The programs' imports are then built before this test runs, and not a second time beside it.
	_ "github.com/gridless/gridless/crowd"
)

// blocks returns the text of a page's code blocks in one language, joined.
func blocks(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join("..", page))
	require.NoError(t, err)
	var all []string
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1) {
		all = append(all, block[1])
	}
	require.NotEmpty(t, all, "%s has no block of %s", page, language)
	return strings.Join(all, "\n")
}

// build links the pages' programs into one, as linking takes longer than running them. Its argument is a page.
func build(t *testing.T, pages []string) (program string) {
	folder, overlay := t.TempDir(), map[string]string{}
	add := func(name, text string) {
		overlay[name] = filepath.Join(folder, fmt.Sprint(len(overlay)))
		require.NoError(t, os.WriteFile(overlay[name], []byte(text), 0o644))
	}
	var imports, calls string
	for i, page := range pages {
		name := fmt.Sprint("page", i)
		add(name+"/main.go", strings.Replace(blocks(t, page, "go"), "package main", "package "+name, 1)+"\nvar Main = main\n")
		if page == walkthrough {
			add(name+"/keep.tmx", blocks(t, page, "xml"))
		}
		imports += fmt.Sprintf("import %q\n", "github.com/gridless/gridless/examples/"+name)
		calls += fmt.Sprintf("%q: %s.Main,", page, name)
	}
	add("pages/main.go", "package main\nimport \"os\"\n"+imports+"func main() { map[string]func(){"+calls+"}[os.Args[1]]() }")
	listing, err := json.Marshal(map[string]map[string]string{"Replace": overlay})
	require.NoError(t, err)
	list, program := filepath.Join(folder, "overlay.json"), filepath.Join(folder, "pages.exe")
	require.NoError(t, os.WriteFile(list, listing, 0o644))
	output, err := exec.Command("go", "build", "-overlay", list, "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./pages").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return program
}

const readme, walkthrough = "README.md", "docs/walkthrough.md"

func TestEachProgramPrintsWhatItsPageSays(t *testing.T) {
	pages := []string{readme, walkthrough, "docs/city-builder.md", "docs/action-rpg.md"}
	program := build(t, pages)
	for _, page := range pages {
		t.Run(page, func(t *testing.T) {
			output, err := exec.Command(program, page).CombinedOutput()
			require.NoError(t, err, "%s", output)
			_, want, inComment := strings.Cut(blocks(t, page, "go"), "// Output: ")
			if !inComment {
				want = blocks(t, page, "text")
			}
			assert.Equal(t, want, string(output))
		})
	}
}
