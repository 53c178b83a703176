package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

// townMap is 10 × 6 tiles, with the mill of millYard.
const townMap = `<map version="1.10" orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16">
	<objectgroup name="Collisions"><object id="1" name="mill" x="64" y="16" width="32" height="64"/></objectgroup>
	<objectgroup name="Ground"><object id="2" class="ROAD" x="0" y="0" width="160" height="16"/></objectgroup>
	<objectgroup name="Lawn"><object id="3" x="0" y="0" width="48" height="96"/></objectgroup>
</map>`

func TestSelectorFlags(t *testing.T) {
	file := save(t, t.TempDir(), "town.tmx", townMap)
	assert.Contains(t, quick(t, file, "--planners", "ot").stderr, `solid (guessed): 1 object of layer "Collisions"`)

	chosen := quick(t, file, "--solid", "class=ROAD", "--export", "-")
	assert.NotContains(t, chosen.stderr, "guessed")
	assert.Contains(t, chosen.stdout, "[\n    {\"box\":[0,0,10,1]}\n  ]")

	s := reportOf(t, file, "--planners", "navmesh", "--floor", "Lawn", "--region", "class=ROAD,cost=0.5", "--trips", "20").Scenarios[0]
	assert.True(t, s.Weighted)
	for _, trip := range s.Trips {
		assert.LessOrEqual(t, max(trip.From[0], trip.To[0]), 3.0)
	}
}

func TestExportReadsBackToTheSameAnswers(t *testing.T) {
	folder := t.TempDir()
	file, plain := save(t, folder, "town.tmx", townMap), filepath.Join(folder, "plain.json")
	require.Zero(t, command(t, file, "--export", plain).status)
	assert.NotContains(t, read(t, plain), "town.tmx")

	want, got := reportOf(t, file).Scenarios[0], reportOf(t, plain).Scenarios[0]
	require.Len(t, got.Trips, 5)
	for i, trip := range want.Trips {
		for j, result := range trip.Results {
			assert.Equal(t, result.Path, got.Trips[i].Results[j].Path)
		}
	}
}

func TestExportLosesNoFile(t *testing.T) {
	folder := t.TempDir()
	file := save(t, folder, "level.json", millYard)
	assert.Equal(t, 2, command(t, file, "--export", file).status)
	assert.Equal(t, millYard, read(t, file))

	town, own := save(t, folder, "town.tmx", townMap), save(t, folder, "town.json", level(across))
	assert.Contains(t, command(t, town, "--export", folder).stderr, "is there already")
	assert.Equal(t, level(across), read(t, own))

	for _, args := range [][]string{{town, "--export", own}, {"--export", own, file}, {town, "--export", town + ".json", "--bake", own}, {town, "--bake", own}} {
		assert.Equal(t, 2, command(t, args...).status, args)
		assert.Equal(t, level(across), read(t, own))
	}
	assert.Equal(t, 2, command(t, own, "--export", own, "--force").status, "what is read is never replaced")
	assert.Zero(t, command(t, town, "--export", own, "--force").status)
	assert.Contains(t, read(t, own), "mill")

	baked := filepath.Join(folder, "town.baked")
	for _, radius := range []string{"0", "0.1"} {
		assert.Zero(t, command(t, town, "--bake", baked, "--radius", radius).status)
	}
	game := save(t, folder, "game.save", read(t, baked)+"and the player's gold")
	assert.Contains(t, command(t, town, "--bake", game).stderr, "game.save is there already")

	out := filepath.Join(folder, "plain")
	for range 2 {
		assert.Zero(t, command(t, file, file, "--export", out).status)
	}
	assert.Equal(t, []string{"mill-yard-2.json", "mill-yard.json"}, filesIn(t, out))
	assert.Equal(t, 2, command(t, file, town, "--export", "-").status)
}

func TestOneBadFileInAFolder(t *testing.T) {
	folder := t.TempDir()
	save(t, folder, "a.json", `{"colliderz": []}`)
	save(t, folder, "b.json", millYard)
	save(t, folder, "maps/town.tmx", townMap)
	save(t, folder, "notes.txt", "not a level")
	save(t, folder, ".cache/c.json", "{")
	save(t, folder, "old.json", quick(t, saved(t, millYard), "--format", "json").stdout)

	c := quick(t, folder, "--format", "json")
	assert.Equal(t, 2, c.status)
	assert.Regexp(t, `a\.json:1.*colliders`, c.stderr)
	r := c.report(t)
	assert.Len(t, r.Errors, 1)
	assert.Len(t, r.Scenarios, 2)
}

func TestAReportRedirectedIntoTheFolderIsNotRead(t *testing.T) {
	folder := filepath.Dir(saved(t, millYard))
	stdout, err := os.Create(filepath.Join(folder, "old.json"))
	require.NoError(t, err)
	defer stdout.Close()
	var stderr transcript
	assert.Zero(t, run(t.Context(), []string{folder, "--no-images", "--format", "json"}, stdout, &stderr), stderr.String())
}

func TestBadUsage(t *testing.T) {
	file := saved(t, millYard)
	for says, args := range map[string][]string{
		"unknown flag":                 {"--colour"},
		"no such planner":              {"--planners", "astra"},
		"name at least one":            {"--planners", ""},
		`has no option "wide"`:         {"--planners", "astar:wide"},
		"takes no options":             {"--planners", "ot:0.5"},
		"over 0":                       {"--spacing", "0"},
		"NaN":                          {"--radius", "NaN"},
		"--trips":                      {"--trips", "-1"},
		"--repeat":                     {"--repeat", "0"},
		"table, json, csv or markdown": {"--format", "xml"},
		"limits on picture size":       {"--size", "100000"},
		"1920x1080":                    {"--size", "big"},
		"top or isometric":             {"--view", "side"},
		"jps":                          {"--planners", "jps", "--neighbours", "hexagonal"},
		"can't have triangular":        {"--planners", "swarm:triangular"},
		"needs a --baseline":           {"--fail-if-worse", "5"},
		"nothing is written":           {"--gif"},
		"--region":                     {"--region", "cost=free"},
		"only 2 trips":                 {"--agents", "3"},
		"missing.json":                 {filepath.Join(t.TempDir(), "missing.json")},
		"holds no scenario or level":   {t.TempDir()},
	} {
		c := quick(t, append(args, file)...)
		assert.Equal(t, 2, c.status, args)
		assert.Contains(t, c.stderr, says)
	}
}

func TestHelpAndVersion(t *testing.T) {
	help := command(t, "--help")
	assert.Zero(t, help.status)
	assert.Contains(t, help.stdout, "Examples:")
	assert.Regexp(t, `--baseline FILE +show`, help.stdout)
	assert.Regexp(t, `^compare \(gridless\) \S+ go`, command(t, "--version").stdout)
}

func TestABakedLevelLoadsInAGame(t *testing.T) {
	folder := t.TempDir()
	file, baked := save(t, folder, "town.tmx", townMap), filepath.Join(folder, "town.baked")
	for _, path := range []string{baked, folder} {
		require.Zero(t, command(t, file, "--radius", "0.3", "--bake", path).status)
	}
	saved := strings.NewReader(read(t, baked))
	world, err := collider.Load(saved)
	require.NoError(t, err)
	planner, err := navmesh.Load(saved, world.Snapshot())
	require.NoError(t, err)
	assert.True(t, planner.Baked())
	var path gridless.Path
	require.NoError(t, planner.FindPath(&path, gridless.Query{From: geom.V(1, 3), To: geom.V(9, 3)}))
	assert.InDelta(t, reviewed(t, file, "--radius", "0.3", "--from", "1,3", "--to", "9,3").Trips[0].Results[0].Travel, path.Length, 1e-6)

	notes := save(t, folder, "notes.txt", "mine")
	assert.Contains(t, command(t, file, "--bake", notes).stderr, "--force replaces it")
	assert.Equal(t, "mine", read(t, notes))
}
