package gridless_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/gridless/gridless"

// rows is the stack of docs/architecture.md. A folder that is not listed belongs with its parent.
var rows = map[string]int{
	"geom":     0,
	"internal": 1, // with geometry, wire and the containers
	"collider": 2,
	// What planners ask of the collider, and share of the root's types.
	"internal/access": 3, ".": 4, "internal/resolve": 5,
	"virtualgrid": 6, "obstacletrace": 6, "navmesh": 6, "waypoint": 6,
	"virtualgrid/flowfield": 7, "virtualgrid/swarm": 7,
	"crowd":    8,
	"scenario": 9, "internal/picture": 9, "internal/design": 8, "render": 10, "testdata": 9,
	"compare": 10, "examples": 10,
	// Only tests may import these.
	"internal/testkit/oracle": 11, "internal/testkit/testworld": 12, "internal/testkit/conformance": 13, "internal/testkit/workload": 13,
	"internal/testkit/browser": 11, "navmesh/internal/search/searchtest": 13,
}

func unitOf(folder string) string {
	for top := folder; top != "."; top = path.Dir(top) {
		if _, listed := rows[top]; listed {
			return top
		}
	}
	return folder
}

func TestPackagesImportOnlyFromBelow(t *testing.T) {
	require.NoError(t, fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		require.NoError(t, err)
		unit := unitOf(path.Dir(name))
		require.Contains(t, rows, unit, "%s has no row", name)
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			host, _, _ := strings.Cut(imported, "/")
			switch folder, ours := strings.CutPrefix(imported, module); {
			case ours:
				other := unitOf(path.Join(".", folder))
				assert.True(t, other == unit || rows[other] < rows[unit], "%s imports %s", name, imported)
				assert.NotEqual(t, "internal/testkit/oracle", unit, "the oracle shares no code with the library")
			case imported == "github.com/fogleman/gg":
				assert.Equal(t, "internal/picture", unit, "%s imports gg", name)
			case strings.Contains(host, ".") && !strings.HasPrefix(imported, "github.com/paulmach/orb"):
				assert.GreaterOrEqual(t, rows[unit], rows["scenario"], "%s makes every game link %s", name, imported)
			}
		}
		return nil
	}))
}
