package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
)

// drawn saves a Tiled map of 16-pixel cells. In the plan, # is a wall, a comma is a cell
// with no ground tile, and a capital is an object. Where all is commas, no ground is painted.
func drawn(t *testing.T, plan string) string {
	names := map[rune]string{'S': `name="Spawn" type="spawn"`, 'C': `name="Chest" type="item"`, 'E': `name="Exit"`, 'F': `name="fence"`, 'W': `name="Warp" type="warp"`,
		'N': `name="create npcs" type="event"`, 'T': `name="Teleport home" type="event"`}
	rows := strings.Fields(plan)
	var ground, walls []string
	objects, id := "", 0
	for y, row := range rows {
		for x, letter := range row {
			ground = append(ground, map[bool]string{true: "1", false: "0"}[letter != ',' && strings.Contains(plan, ".")])
			walls = append(walls, map[bool]string{true: "1", false: "0"}[letter == '#'])
			if names[letter] != "" {
				id++
				objects += fmt.Sprintf(`<object id="%d" %s x="%d" y="%d"><point/></object>`, id, names[letter], 16*x+8, 16*y+8)
			}
		}
	}
	return save(t, t.TempDir(), "level.tmx", fmt.Sprintf(`<map version="1.10" orientation="orthogonal" %s tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
		<layer name="Ground" %[1]s><data encoding="csv">%s</data></layer>
		<layer name="Collision" %[1]s><data encoding="csv">%[3]s</data></layer>
		<objectgroup name="Objects">%s</objectgroup></map>`,
		fmt.Sprintf(`width="%d" height="%d"`, len(rows[0]), len(rows)), strings.Join(ground, ","), strings.Join(walls, ","), objects))
}

func reviewed(t *testing.T, file string, args ...string) *report.Scenario {
	t.Helper()
	return reportOf(t, append([]string{file, "--planners", "navmesh"}, args...)...).Scenarios[0]
}

func ofKind(s *report.Scenario, kind report.FindingKind) []report.Finding {
	return slices.DeleteFunc(slices.Clone(s.Findings), func(f report.Finding) bool { return f.Kind != kind })
}

func only(t *testing.T, s *report.Scenario, kind report.FindingKind) report.Finding {
	t.Helper()
	found := ofKind(s, kind)
	require.Len(t, found, 1, "%+v", s.Findings)
	return found[0]
}

func tripsStayIn(t *testing.T, s *report.Scenario, area geom.Rect) {
	t.Helper()
	require.NotEmpty(t, s.Trips)
	for _, trip := range s.Trips {
		require.True(t, area.Contains(trip.From.Vec()) && area.Contains(trip.To.Vec()), "%v to %v", trip.From, trip.To)
	}
}

const (
	sealedRoom = `
		############
		#S....#....#
		#.....#...C#
		#.....#....#
		############`
	openRoom = `
		############
		#S....#....#
		#.........C#
		#.....#....#
		############`
)

func TestASealedRoomIsFoundWithEverySeed(t *testing.T) {
	file := drawn(t, sealedRoom)
	first := reviewed(t, file, "--radius", "0.3", "--trips", "20", "--planners", "astar")
	for _, seed := range []string{"2", "3"} {
		s := reviewed(t, file, "--radius", "0.3", "--trips", "20", "--planners", "astar", "--seed", seed)
		assert.Equal(t, first.Findings, s.Findings)
		assert.Equal(t, first.Review, s.Review)
		tripsStayIn(t, s, geom.R(1, 1, 6, 4))
	}
	room, chest := only(t, first, report.CutOffGround), only(t, first, report.UnreachablePlace)
	assert.Equal(t, report.Grave, room.Grade)
	assert.InDelta(t, 12, room.Area, 0.1)
	assert.Contains(t, room.Text, `with "Chest". What closes the way is 1 thick at (6.5, `)
	assert.Equal(t, "Chest", chest.Name)
	assert.Equal(t, &report.Point{168, 40}, chest.Pixel)
	assert.Equal(t, &[2]int{10, 2}, chest.Cell)
	assert.Equal(t, &report.Object{ID: "2", Name: "Chest", Class: "item", Layer: "Objects"}, chest.Object)
	assert.Equal(t, "spawn", first.Review.StartsFrom)
	assert.Equal(t, []int{2, 1}, []int{first.Review.Pieces, first.Review.ReachedPieces})
}

func TestTheGapThatSevers(t *testing.T) {
	assert.Empty(t, reviewed(t, drawn(t, openRoom), "--radius", "0.49").Findings)
	for _, radius := range []string{"0.5", "0.6"} {
		s := reviewed(t, drawn(t, openRoom), "--radius", radius)
		assert.Equal(t, only(t, s, report.GapTooNarrow), s.Findings[0], "the cause stands first")
		assert.InDeltaSlice(t, []float64{6.5, 2.5}, s.Findings[0].At[:], 1e-3)
		assert.Equal(t, &report.Point{104, 40}, s.Findings[0].Pixel)
		assert.Equal(t, 0.49, s.Review.LargestRadius)
	}

	// The wider door is to blame though the narrower is nearer, and each door in a row for what lies behind it.
	s := reviewed(t, drawn(t, `
		....#....####....
		.S.......####....
		....#..........C.
		....#....####....
		.........####....
		.........####....
		....#....####....`), "--radius", "1.1")
	gaps := ofKind(s, report.GapTooNarrow)
	require.Len(t, gaps, 2)
	slices.SortFunc(gaps, func(a, b report.Finding) int { return int(a.At[0] - b.At[0]) })
	assert.InDeltaSlice(t, []float64{4.5, 5, 2, 11, 2.5, 1}, []float64{gaps[0].At[0], gaps[0].At[1], gaps[0].Width, gaps[1].At[0], gaps[1].At[1], gaps[1].Width}, 1e-3)

	both := reviewed(t, drawn(t, strings.Replace(openRoom, "C", "S", 1)), "--radius", "0.6")
	assert.Equal(t, report.Grave, only(t, both, report.GapTooNarrow).Grade, "a spawn on each side hides nothing")
	assert.Len(t, ofKind(both, report.StartsApart), 1)
}

func TestGroundWithNoRoomForTheBody(t *testing.T) {
	file := drawn(t, "....######## .S.......... ....#######. ....#.......")
	s := reviewed(t, file, "--radius", "0.6")
	gap := only(t, s, report.GapTooNarrow)
	assert.Equal(t, report.Grave, gap.Grade)
	assert.InDelta(t, 16, gap.Area, 0.01)
	assert.Contains(t, s.Review.Verdict, "all the ground that has room for it")
	assert.Empty(t, reviewed(t, file, "--radius", "0.4").Findings)
}

func TestALevelInSplinters(t *testing.T) {
	rooms := strings.Repeat(strings.Repeat("...#", 8)+" "+strings.Repeat("....", 8)+" "+strings.Repeat("...#", 8)+" "+strings.Repeat("#.##", 8)+" ", 8)
	s := reviewed(t, drawn(t, "S"+rooms[1:]), "--radius", "0.6")
	assert.Len(t, ofKind(s, report.CutOffGround), 63, "no room is taken for the void")
	assert.Equal(t, report.GapTooNarrow, s.Findings[0].Kind)
	assert.Equal(t, report.Grave, s.Findings[0].Grade)
	assert.Contains(t, s.Findings[0].Text, "With what lies beyond")
}

func TestAPlaceAtTheEndOfAnAlley(t *testing.T) {
	s := reviewed(t, drawn(t, `
		....######
		.S.......C
		....######`), "--radius", "0.6")
	assert.Contains(t, only(t, s, report.UnreachablePlace).Text, "is too narrow")
	assert.Empty(t, ofKind(s, report.CutOffGround))
	assert.Equal(t, report.Grave, only(t, s, report.GapTooNarrow).Grade)
}

func TestTheVoid(t *testing.T) {
	const walled = `
		,,,,,,,,,,,,,,
		,,,,,,,,,,,,,,
		,,,########,,,
		,,,#S..#..#,,,
		,,,#......#,,,
		,,,########,,,
		,,,,,,,,,,,,,,`
	for name, plan := range map[string]string{
		"unpainted":                walled,
		"unpainted, with no spawn": strings.Replace(walled, "S", ".", 1),
		"painted too":              strings.ReplaceAll(walled, ",", "."),
		"with no paint at all":     strings.ReplaceAll(walled, ".", ","),
		"in several parts":         strings.NewReplacer(",,,#S", "####S", ".#,,,", ".####", ",", ".").Replace(walled),
		"with a stray object":      strings.Replace(walled, ",", "E", 1),
	} {
		t.Run(name, func(t *testing.T) {
			for _, radius := range []string{"0", "0.3"} {
				s := reviewed(t, drawn(t, plan), "--trips", "10", "--radius", radius)
				tripsStayIn(t, s, geom.R(4, 3, 10, 5))
				assert.Empty(t, ofKind(s, report.CutOffGround))
				assert.Zero(t, s.Graded(report.Grave))
			}
		})
	}

	t.Run("a hole in the wall is told of", func(t *testing.T) {
		for wall, told := range map[string]bool{".": true, "#": false} {
			s := reviewed(t, drawn(t, "S.....#,, ......"+wall+",, ......#,,"))
			assert.Equal(t, told, strings.Contains(strings.Join(s.Review.Facts, "\n"), "with no ground painted"))
		}
	})
	t.Run("an unpainted vault is none", func(t *testing.T) {
		only(t, reviewed(t, drawn(t, "######### #S..#,,,# #...#,C,# #...#,,,# #########")), report.CutOffGround)
	})
	t.Run("a far bank is none", func(t *testing.T) {
		only(t, reviewed(t, drawn(t, "S..#... ...#... ...#...")), report.CutOffGround)
	})
	t.Run("nor a village round a locked house", func(t *testing.T) {
		s := reviewed(t, drawn(t, strings.Replace(strings.ReplaceAll(walled, ",", "."), ".", "E", 1)))
		assert.Equal(t, report.Grave, only(t, s, report.UnreachablePlace).Grade)
	})
	t.Run("nor a field round a pen", func(t *testing.T) {
		file := saved(t, level(pen+`"radius": 0.3`))
		assert.InDeltaSlice(t, []float64{8, 3}, only(t, reviewed(t, file), report.CutOffGround).At[:], 1e-3)
		assert.Greater(t, only(t, reviewed(t, file, "--from", "8,3"), report.CutOffGround).Area, 50.0)
	})
}

func TestPlacesThatAreNoFault(t *testing.T) {
	file := drawn(t, "S.....C.... ........... ########### #FFFFFFFFF# ###########")
	text := strings.Replace(read(t, file), `x="104" y="8"`, `x="104" y="40"`, 1)
	s := reviewed(t, save(t, t.TempDir(), "level.tmx", text), "--radius", "0.3")
	assert.Contains(t, strings.Join(s.Review.Facts, "\n"), `one can walk up to it: "Chest"`)
	for _, fence := range ofKind(s, report.UnreachablePlace) {
		assert.Equal(t, []string{"fence", "minor"}, []string{fence.Name, string(fence.Grade)})
	}
	assert.Equal(t, []int{2, 2}, []int{s.Review.Places, s.Review.ReachedPlaces})
}

func TestParkedScriptsAreSummedUp(t *testing.T) {
	const room = "N....... ######## S....... ........ ........"
	s := reviewed(t, drawn(t, room), "--radius", "0.3")
	assert.Equal(t, report.Minor, only(t, s, report.CutOffGround).Grade)
	assert.Empty(t, ofKind(s, report.UnreachablePlace))
	assert.Contains(t, strings.Join(s.Review.Facts, "\n"), `is left out: "create npcs"`)
	assert.Equal(t, report.Grave, only(t, reviewed(t, drawn(t, "T"+room[1:])), report.UnreachablePlace).Grade, "a way out is no script")

	for at, lost := range map[string]int{`x="0" y="0"`: 0, `x="8" y="8"`: 1} {
		text := strings.Replace(read(t, drawn(t, "###### ###### ###C.S")), `x="56" y="40"`, at, 1)
		assert.Len(t, ofKind(reviewed(t, save(t, t.TempDir(), "level.tmx", text)), report.UnreachablePlace), lost, at)
	}
}

func TestALakeDrawnAsAnOutline(t *testing.T) {
	line := func(points string) string {
		return `<object x="96" y="32"><polyline points="` + points + `"/></object>`
	}
	for lines, grade := range map[string]report.Grade{
		line("0,0 48,0 48,48 0,48 0,0"):                 report.Minor,
		line("0,0 48,0 48,48") + line("48,48 0,48 0,0"): report.Grave,
	} {
		text := strings.Replace(read(t, drawn(t, "S"+strings.Repeat("............ ", 8)[1:])), "</map>", `<objectgroup name="Collision">`+lines+"</objectgroup></map>", 1)
		assert.Equal(t, grade, only(t, reviewed(t, save(t, t.TempDir(), "level.tmx", text), "--radius", "0.3"), report.CutOffGround).Grade)
	}
}

func TestABoatReachesTheWaterAndNotTheShore(t *testing.T) {
	s := measured(t, level(`"keepsOff": ["water"], "regions": [{"box": [3, 0, 7, 6], "kind": "water"}], "places": [{"name": "buoy", "at": [5, 5]}], "groups": [
		{"speed": 9, "from": [1, 1], "to": [2, 1]}, {"speed": 9, "from": [6.5, 1], "to": [6, 1], "keepsOff": [], "keepsTo": ["water"]}]`), "--planners", "navmesh")
	assert.Empty(t, ofKind(s, report.UnreachablePlace))
	assert.InDelta(t, 8.5, only(t, s, report.CutOffGround).At[0], 1e-3)
}

func TestFromAndTo(t *testing.T) {
	assert.Equal(t, "Spawn", only(t, reviewed(t, drawn(t, sealedRoom), "--from", "chest"), report.UnreachablePlace).Name)

	s := reviewed(t, drawn(t, openRoom), "--from", "1.5, 2.5", "--to", "Chest", "--to", "4,2.5")
	require.Len(t, s.Trips, 2)
	assert.Equal(t, "to Chest", s.Trips[0].Name)
	assert.InDeltaSlice(t, []float64{9, 2.5}, []float64{s.Trips[0].Results[0].Travel, s.Trips[1].Results[0].Travel}, 1e-6)

	// The second of two colliders of one name.
	twins := strings.Replace(townMap, `</objectgroup>`, `<object id="9" name="mill" x="128" y="32" width="16" height="32"/></objectgroup>`, 1)
	assert.InDelta(t, 1, reviewed(t, save(t, t.TempDir(), "town.tmx", twins), "--from", "7,3", "--to", "#9").Trips[0].Results[0].Travel, 1e-4)

	for says, args := range map[string][]string{`"Chest"`: {"--to", "Chset"}, "not in pixels": {"--from", "168,40"}, "--from": {"--from", ""}} {
		c := quick(t, append(args, drawn(t, openRoom))...)
		assert.Equal(t, 2, c.status)
		assert.Contains(t, c.stderr, says)
	}
}

func TestLinks(t *testing.T) {
	file := drawn(t, "S.W#W.C ...#... ...#...")
	assert.Contains(t, strings.Join(reviewed(t, file).Review.Hints, "\n"), `add --link "class=warp"`)
	assert.Empty(t, reviewed(t, file, "--link", "class=warp").Findings)
	assert.Empty(t, reviewed(t, file, "--link", "class=warp", "--radius", "0.6").Findings, "a touch sets a warp off")
	only(t, reviewed(t, saved(t, level(mill+`"links": [{"from": [1, 1], "to": [3.9, 3]}]`)), "--radius", "0.3"), report.BlockedLink)

	drop := pen + `"links": [{"from": [6, 3], "to": [8, 3], "oneWay": true}`
	s := reviewed(t, saved(t, level(drop+`]`)))
	assert.Equal(t, report.Point{6, 3}, *only(t, s, report.NoWayBack).At)
	assert.Len(t, s.Findings, 1)
	assert.Empty(t, reviewed(t, saved(t, level(drop+`, {"from": [8, 3.5], "to": [1, 1], "oneWay": true}]`))).Findings)
}

func TestGroundThatAnEventOpens(t *testing.T) {
	const gated = `"colliders": [{"name": "gate", "box": [4, 0, 5, 6]}, {"wall": [[7, 2], [9, 2], [9, 4], [7, 4], [7, 2]]}],
		"groups": [{"count": 1, "speed": 9, "from": [1, 3], "to": [2, 3]}], "events": [{"at": 0.1, "remove": "gate"}]`
	assert.InDeltaSlice(t, []float64{8, 3}, only(t, reviewed(t, saved(t, level(gated))), report.CutOffGround).At[:], 1e-3)
}

func TestFailingOnFindings(t *testing.T) {
	sealed, open := drawn(t, sealedRoom), drawn(t, openRoom)
	for failOn, status := range map[string]int{"grave": 1, "minor": 1, "unreachable-place": 1, "no-way-back,gap-too-narrow": 0, "ugly": 2} {
		assert.Equal(t, status, quick(t, sealed, "--planners", "ot", "--fail-on", failOn).status, failOn)
	}
	assert.Zero(t, quick(t, open, "--planners", "ot", "--fail-on", "minor").status)
	assert.Equal(t, 1, quick(t, open, "--planners", "ot", "--fail-on", "grave", "--radius", "9").status, "no ground is no pass")

	const expect = `"expect": {"reachable": true}`
	c := quick(t, saved(t, level(pen+expect)), "--planners", "ot")
	assert.Equal(t, 1, c.status)
	assert.Contains(t, c.stderr, "FAILED cut-off-ground: The ground at (8, 3)")
	assert.Zero(t, quick(t, saved(t, level(mill+expect)), "--planners", "ot").status)
}

func TestAGapIsBlamedOnlyForWhatItCauses(t *testing.T) {
	// The trip goes round two walls, each for its own slit.
	s := measured(t, `{"bounds": [0, 0, 30, 10], "radius": 0.3, "trips": [{"from": [1, 1], "to": [29, 1]}], "colliders": [
		{"box": [7, 0, 8, 0.8]}, {"box": [7, 1.2, 8, 9]}, {"box": [22, 0, 23, 0.75]}, {"box": [22, 1.25, 23, 5]}]}`, "--planners", "navmesh")
	gap := only(t, s, report.GapTooNarrow)
	assert.Equal(t, report.Minor, gap.Grade)
	assert.Regexp(t, `is 0.4 wide.* walks 3\d\.?\d? instead of (29|30)\.?\d?\.$`, gap.Text, "without a body it would be 28")
}

func TestSpacingsSuitTheDoors(t *testing.T) {
	const floor = `{"bounds": [0, 0, 200, 120], "floor": [{"box": [10, 10, 20, 16]}, {"box": [20, 12, 22, 13]}, {"box": [22, 10, 30, 16]}]}`
	for radius, want := range map[string][]string{"0": {"astar:0.1", "astar:0.2", "astar:0.3"}, "0.3": {"astar:0.1", "astar:0.2"}} {
		s := measured(t, floor, "--planners", "astar", "--radius", radius)
		assert.Equal(t, want, labels(s.Trips[0].Results))
		assert.Empty(t, ofKind(s, report.GapMissed))
	}
}

func TestAShortTripDoesNotDecideTheSpacing(t *testing.T) {
	s := measured(t, level(`"trips": [{"from": [1, 3], "to": [9, 3]}, {"from": [1.02, 1.1], "to": [1.4, 1.3]}]`), "--planners", "astar")
	assert.Greater(t, s.Trips[1].Results[2].Excess, 10.0)
	assert.Equal(t, 0.3, only(t, s, report.CoarsestSpacing).Spacing)
}

func TestAGroupWithAKey(t *testing.T) {
	const gated = `"colliders": [{"box": [4, 0, 5, 6], "kind": "gate"}, {"name": "keep", "box": [8, 2, 9, 4]}],
		"groups": [{"count": 2, "speed": 9, "from": [1, 3], "to": "keep", "passes": ["gate"]}]`
	out := t.TempDir()
	s := command(t, saved(t, level(gated)), "--planners", "navmesh", "--format", "json", "--out", out, "--size", "500").report(t).Scenarios[0]
	assert.Empty(t, s.Findings)
	const target = 0x7F8DA3
	assert.Positive(t, pixelsOf(pictureAt(t, out, "level.tracks.png"), target))
}

// On a tile map, a body under one tile wide goes just where a flood of the cells does.
func TestReachAgainstAFloodOfCells(t *testing.T) {
	const side = 11
	for seed := range uint64(3 * *soak) {
		rng := rand.New(rand.NewPCG(seed, 0))
		cells := []byte(strings.Repeat(strings.Repeat("#", side)+" ", side))
		var free []int
		for i := range cells {
			if x, y := i%(side+1), i/(side+1); min(x, y) > 0 && max(x, y) < side-1 && rng.IntN(100) < 65 {
				cells[i], free = '.', append(free, i)
			}
		}
		piece := map[int]int{}
		var flood func(at, number int)
		flood = func(at, number int) {
			if cells[at] == '.' && piece[at] == 0 {
				piece[at] = number
				for _, step := range []int{1, -1, side + 1, -side - 1} {
					flood(at+step, number)
				}
			}
		}
		pieces := 0
		for _, at := range free {
			if piece[at] == 0 {
				pieces++
				flood(at, pieces)
			}
		}
		rng.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
		lost := 0
		for _, at := range free[1:5] {
			if cells[at] = 'C'; piece[at] != piece[free[0]] {
				lost++
			}
		}
		cells[free[0]] = 'S'
		for _, radius := range []string{"0", "0.45"} {
			s := reviewed(t, drawn(t, string(cells)), "--radius", radius, "--trips", "0")
			assert.Len(t, ofKind(s, report.CutOffGround), pieces-1, "%s at %s", cells, radius)
			assert.Len(t, ofKind(s, report.UnreachablePlace), lost, "%s at %s", cells, radius)
			assert.Empty(t, ofKind(s, report.GapTooNarrow), "%s at %s", cells, radius)
		}
	}
}
