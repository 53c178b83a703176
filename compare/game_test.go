package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/report"
)

// A village, a cave, and an inn with a door and two storeys.
const fixtureGame = "testdata/game"

// An edited game is a copy of the fixture.
type editedGame struct {
	*testing.T
	folder string
}

func copyOfTheGame(t *testing.T) editedGame {
	t.Parallel()
	g := editedGame{t, t.TempDir()}
	require.NoError(t, os.CopyFS(g.folder, os.DirFS(fixtureGame)))
	return g
}

func (g editedGame) edit(file, from, to string) editedGame {
	g.Helper()
	text := read(g.T, g.folder, file)
	require.Contains(g, text, from)
	save(g.T, g.folder, file, strings.Replace(text, from, to, 1))
	return g
}

// block puts a solid thing on a cell of the cave or the village.
func (g editedGame) block(file, name string, x, y int) editedGame {
	const object = `<objectgroup name="Props"><object id="%d" name=%q x="%d" y="%d" width="32" height="32"><properties><property name="collides" value="true"/></properties></object></objectgroup></map>`
	return g.edit("gridless.json", `"solid": [`, `"solid": ["layer=Props",`).edit(file, "</map>", fmt.Sprintf(object, 90+y, name, 32*x, 32*y))
}

// review returns the maps by name.
func (g editedGame) review(args ...string) (call, map[string]*report.Scenario) {
	g.Helper()
	c := quick(g.T, append(args, g.folder, "--format", "json")...)
	maps := map[string]*report.Scenario{}
	for _, s := range c.report(g.T).Scenarios {
		maps[s.Name] = s
	}
	return c, maps
}

func TestTheFixtureGameIsSound(t *testing.T) {
	c, maps := copyOfTheGame(t).review()
	assert.Zero(t, c.status, c.stderr)
	game := c.report(t).Games[0]
	assert.Equal(t, `Sound. From "village" one gets to 3 of 3 maps.`, game.Verdict)
	assert.Len(t, game.Ways, 4)
	inn := maps["inn"]
	assert.Equal(t, "ways", inn.Review.StartsFrom)
	assert.Contains(t, inn.Review.Starts, report.Start{Name: "Stairs", At: report.Point{8.5, 6.5}, Deck: "Upper floor"}, "a storey's offset is its height")
	assert.Equal(t, inn.Review.Places-1, inn.Review.ReachedPlaces, "all but the innkeeper")
	assert.Len(t, inn.Accepted, 2, "and the nook behind the counter")
}

func TestInitWritesWhatWasGuessed(t *testing.T) {
	g := copyOfTheGame(t)
	c := command(t, g.folder, "--init")
	assert.Equal(t, 2, c.status, "an edited file is kept")
	assert.Contains(t, c.stderr, "gridless.json is there already")

	save(t, g.folder, "gridless.json", `{"radius": 0.3, "level": {"maps": "."}}`)
	_, guessed := g.review()
	require.Zero(t, command(t, g.folder, "--init", "--force").status)
	c, told := g.review()
	assert.Equal(t, 1, c.status, "the innkeeper is not yet accepted")
	require.Len(t, told, 3)
	for name, s := range told {
		assert.Equal(t, guessed[name].Findings, s.Findings, name)
		assert.Equal(t, guessed[name].Review.Facts, s.Review.Facts, name)
	}
	assert.Regexp(t, `"property=collides", // 1 object and \d+ cells, by the property "collides"`, read(t, g.folder, "gridless.json"))
}

func TestWhatIsWalkedThroughIsInDoubtUntilItIsSettled(t *testing.T) {
	g := copyOfTheGame(t).edit("gridless.json", `"property=collides"`, `"property=collides,except,class=Tree"`)
	c, maps := g.review("--fail-on", "doubt")
	assert.Equal(t, 1, c.status)
	assert.Equal(t, []string{`One walks through 13 cells of class "Tree" (selector class=Tree).`}, maps["village"].Review.Doubts)
	assert.True(t, strings.HasPrefix(maps["village"].Review.Verdict, "In doubt"))

	c, _ = g.edit("gridless.json", `"ignore": [`, `"ignore": ["class=Tree",`).review("--fail-on", "doubt")
	assert.Zero(t, c.status, c.stderr)

	_, maps = g.edit("tiles.tsx", `type="Chest"/>`, `type="Chest"><properties><property name="collide_up" value="true"/></properties></tile>`).review()
	assert.Contains(t, maps["cave"].Review.Doubts[0], `"collide_up" may block one way only`)
}

func TestWarpsToNowhere(t *testing.T) {
	g := copyOfTheGame(t).edit("village.tmx", "cave.tmx", "cavern.tmx").edit("inn.tmx", `"inn porch"`, `"porch"`)
	c, maps := g.review()
	assert.Equal(t, 1, c.status)
	assert.Contains(t, only(t, maps["village"], report.WarpToNowhere).Text, `there is no map "cavern.tmx"`)
	assert.Contains(t, only(t, maps["inn"], report.WarpToNowhere).Text, `the map "village" has no entry "porch"`)
	assert.Equal(t, report.Grave, only(t, maps["cave"], report.UnreachableMap).Grade)
}

func TestAWayBackDoesNotHideWhatShutsTheWayThere(t *testing.T) {
	c, maps := copyOfTheGame(t).block("village.tmx", "cart", 9, 3).block("village.tmx", "log", 10, 8).review()
	assert.Equal(t, 1, c.status)
	causes := maps["village"].Causes()
	require.Len(t, causes, 1)
	assert.Contains(t, causes[0].Text, `"warp to cave"`)
	assert.Equal(t, "log", causes[0].Culprit.Name, "the later of the two")
	assert.Equal(t, &[2]int{10, 8}, causes[0].Culprit.Cell)
	assert.Equal(t, report.Minor, only(t, maps["cave"], report.UnreachableMap).Grade)
	assert.Contains(t, c.report(t).Games[0].Ways, report.Way{From: "village", To: "cave"})
}

func TestDoorsBridgesAndStairsAreWhatOpensTheWay(t *testing.T) {
	for key, want := range map[string][2]string{"doors": {"inn", ""}, "stairs": {"inn", "Upper floor"}, "walkable": {"village", ""}} {
		t.Run(key, func(t *testing.T) {
			g := copyOfTheGame(t)
			save(t, g.folder, "gridless.json", regexp.MustCompile(`(?s)"`+key+`": \[.*?\n    \]`).ReplaceAllString(read(t, g.folder, "gridless.json"), `"`+key+`": []`))
			_, maps := g.review()
			assert.Equal(t, 1, maps[want[0]].Graded(report.Grave))
			assert.True(t, slices.ContainsFunc(ofKind(maps[want[0]], report.UnreachablePlace), func(f report.Finding) bool { return f.Name == "Chest" && f.Deck == want[1] }))
		})
	}
}

func TestAcceptances(t *testing.T) {
	g := copyOfTheGame(t).edit("inn.tmx", `<objectgroup name="Fittings">`, `<objectgroup name="Fittings"><object id="60" name="Cook" type="NPC" x="80" y="80"/>`)
	_, maps := g.review()
	assert.Equal(t, 1, maps["inn"].Graded(report.Grave), "another behind the counter is not accepted")

	_, maps = g.edit("gridless.json", `"name": "Innkeeper"`, `"at": [2, 2], "kind": "cut-off-ground"`).review()
	assert.Equal(t, 2, maps["inn"].Graded(report.Grave), "the ground is, and neither of the two")

	_, maps = g.edit("gridless.json", `[2, 2]`, `[5, 5]`).review()
	assert.Regexp(t, `gridless.json:\d+:\d+, "stands behind the counter", applies to no finding`, only(t, maps["inn"], report.StaleAcceptance).Text)

	assert.Contains(t, quick(t, g.edit("gridless.json", `"cut-off-ground"`, `"cut-off"`).folder).stderr, "no grade or kind of finding")
}

func TestOneMapOfAGame(t *testing.T) {
	c, maps := copyOfTheGame(t).review("--level", "INN", "--from", "front door", "--to", "pantry door")
	assert.Zero(t, c.status, c.stderr)
	assert.Len(t, maps, 1)
	assert.Empty(t, maps["inn"].Findings)
}

func TestABaselineOfAGame(t *testing.T) {
	g := copyOfTheGame(t)
	first, _ := g.review()
	guard := []string{"--baseline", save(t, t.TempDir(), "old.json", first.stdout), "--fail-if-worse", "5"}
	c, _ := g.review(guard...)
	assert.Zero(t, c.status, c.stderr)

	c, maps := g.block("cave.tmx", "rubble", 5, 3).review(guard...)
	assert.Equal(t, 1, c.status)
	walk := only(t, maps["cave"], report.LongerWalk)
	assert.Regexp(t, `^The walk to "Chest" has grown from 6\.\d+ to 11\.5 .*"rubble" is in the way`, walk.Text)
	assert.True(t, strings.HasPrefix(maps["cave"].Review.Verdict, "Worse than the baseline: 1 longer walk."))
	assert.Regexp(t, `Worse than the baseline in 1 of 3 maps.*\n +! +cave: `, quick(t, append(guard, g.folder)...).stdout)

	require.NoError(t, os.Rename(filepath.Join(g.folder, "cave.tmx"), filepath.Join(g.folder, "den.tmx")))
	_, maps = g.edit("village.tmx", "cave.tmx", "den.tmx").review(guard...)
	only(t, maps["den"], report.LongerWalk)

	save(t, g.folder, "new.tmx", read(t, g.folder, "den.tmx"))
	_, maps = g.review(guard...)
	assert.Contains(t, maps["new"].Failures[0].Text, "the baseline has no such scenario")
}

func TestWhatIsHiddenIsNotMended(t *testing.T) {
	const rooms = "S..#...#... ...#....... .......#... ...#...#..."
	narrow := func(plan string) string {
		return strings.Replace(read(t, drawn(t, plan)), "</map>", `<objectgroup name="Collision"><object id="9" x="112" y="16" width="16" height="8"/></objectgroup></map>`, 1)
	}
	folder := t.TempDir()
	args := []string{save(t, folder, "level.tmx", narrow(rooms)), "--radius", "0.3", "--planners", "navmesh", "--trips", "0"}
	old := save(t, folder, "old.json", quick(t, append(args, "--format", "json")...).stdout)
	save(t, folder, "level.tmx", narrow(strings.Replace(rooms, " .......#", " ...#...#", 1)))
	stdout := quick(t, append(args, "--baseline", old)...).stdout
	assert.Contains(t, stdout, "Hidden behind a new fault: The gap at (7.5, 1.75)")
	assert.NotContains(t, stdout, "No longer so")
}

func TestAGamesPicturesAndPage(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	require.Zero(t, command(t, fixtureGame, "--out", out, "--size", "320").status)
	assert.Subset(t, filesIn(t, out), []string{"inn.review.png", "inn.review-1.png", "inn.art-1.png", "game-maps.svg"})
	assert.NotEqual(t, read(t, out, "inn.art.png"), read(t, out, "inn.art-1.png"))
	assert.NotContains(t, read(t, out, "index.html"), "ZgotmplZ")
}

func TestEntriesThatCannotMeetAreGrave(t *testing.T) {
	s := reviewed(t, drawn(t, strings.Replace(sealedRoom, "C", "S", 1)), "--radius", "0.3")
	assert.Equal(t, report.Grave, only(t, s, report.StartsApart).Grade)
}

func TestAHairlineIsNoDoorway(t *testing.T) {
	s := measured(t, `{"level": `+strconv.Quote(drawn(t, "S....... ........ ........ .......C"))+`, "radius": 0.3,
		"colliders": [{"box": [4, 0, 5, 2]}, {"box": [4, 2.06, 5, 4]}]}`, "--planners", "navmesh")
	assert.Empty(t, ofKind(s, report.GapTooNarrow))
	assert.Contains(t, only(t, s, report.CutOffGround).Text, "What closes the way is")
	assert.Nil(t, s.Review.Bottleneck)
}

func TestTheLargestBodyPasses(t *testing.T) {
	t.Parallel()
	tried := 0
	for seed := range uint64(12) {
		rng, boxes := rand.New(rand.NewPCG(seed, 5)), ""
		for range 7 {
			x, y, size := 40*rng.Float64(), 20*rng.Float64(), [2]float64{1, 1}
			size[rng.IntN(2)] = 4 + 12*rng.Float64()
			boxes += fmt.Sprintf(`{"box": [%g, %g, %g, %g]},`, x, y, x+size[0], y+size[1])
		}
		file := saved(t, `{"bounds": [0, 0, 40, 20], "radius": 0.1, "colliders": [`+boxes+`]}`)
		if s := reviewed(t, file, "--trips", "0"); s.Graded(report.Grave) == 0 && s.Review.LargestRadius > 0 {
			tried++
			assert.Zero(t, reviewed(t, file, "--trips", "0", "--radius", fmt.Sprint(s.Review.LargestRadius), "--from", fmt.Sprint(s.Review.Starts[0].At[0], ",", s.Review.Starts[0].At[1])).Graded(report.Grave), seed)
		}
	}
	assert.Greater(t, tried, 4)
}

func TestAPlaceCountsByItsShape(t *testing.T) {
	s := measured(t, `{"bounds": [0, 0, 10, 10], "radius": 0.3, "colliders": [{"wall": [[10, 0], [0, 10]]}], "places": [{"at": [1, 1], "role": "spawn"},
		{"name": "exit", "at": [6, 6], "shape": {"polygon": [[9.5, 3], [9.5, 4], [4, 9.5], [3, 9.5]]}},
		{"name": "strip", "at": [5, 5], "shape": {"polygon": [[4, 4], [4.05, 4], [9, 9], [8.95, 9]]}}]}`, "--planners", "navmesh")
	assert.Equal(t, "exit", only(t, s, report.UnreachablePlace).Name)
}

func TestAFolderWithLinksIsAGame(t *testing.T) {
	g := copyOfTheGame(t)
	require.NoError(t, os.Remove(filepath.Join(g.folder, "gridless.json")))
	c, _ := g.review("--link", "class=Warp", "--radius", "0.3")
	assert.Contains(t, c.report(t).Games[0].Verdict, `From "village" one gets to 3 of 3 maps`)
}
