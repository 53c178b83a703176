package main

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExpectations(t *testing.T) {
	for expect, failure := range map[string]string{
		`{"status": "reached", "maxTravel": 11, "maxExcess": 20}`: "",
		`{"maxExcess": 0, "planners": ["navmesh"]}`:               "",
		`{"status": "nearest"}`:                                   `FAILED "past", navmesh: the status is reached, not nearest`,
		`{"maxTravel": 9}`:                                        `FAILED "past", navmesh: Travel is 9.211, over the limit of 9`,
		`{"maxCost": 10}`:                                         `FAILED "past", ot: Cost is 10.61, over the limit of 10`,
		`{"maxExcess": 5}`:                                        `FAILED "past", ot: Excess is 15.14%, over the limit of 5%`,
	} {
		c := quick(t, saved(t, level(mill+`"trips": [{"name": "past", "from": [1, 3], "to": [9, 3], "expect": `+expect+`}]`)), "--planners", "ot,navmesh")
		if failure == "" {
			assert.Zero(t, c.status, expect)
			assert.Contains(t, c.stdout, "All hold")
			continue
		}
		assert.Equal(t, 1, c.status, expect)
		assert.Contains(t, c.stdout, failure)
		assert.Contains(t, c.stderr, "FAILED")
	}
}

func TestGivingUpMeetsNoLimit(t *testing.T) {
	c := quick(t, saved(t, level(pen+`"trips": [{"from": [1, 3], "to": [8, 3], "expect": {"maxTravel": 100}}]`)), "--planners", "navmesh")
	assert.Equal(t, 1, c.status)
}

func TestAnExpectationThatIsNotCheckedIsNamed(t *testing.T) {
	c := quick(t, saved(t, level(`"trips": [{"from": [1, 3], "to": [8, 3], "expect": {"maxTravel": 1, "planners": ["jps"]}}]`)), "--planners", "navmesh")
	assert.Zero(t, c.status)
	assert.Contains(t, c.stderr, "was not checked")
}

// baselined saves a level's report, then edits the level and compares.
func baselined(t *testing.T, before, after string, args ...string) call {
	t.Helper()
	folder := t.TempDir()
	first := quick(t, save(t, folder, "level.json", before), "--planners", "navmesh", "--format", "json")
	require.Zero(t, first.status, first.stderr)
	return quick(t, append(args, save(t, folder, "level.json", after), "--planners", "navmesh", "--baseline", save(t, folder, "old.json", first.stdout))...)
}

func TestBaseline(t *testing.T) {
	open, built := level(across), level(mill+across)
	assert.Contains(t, baselined(t, built, built).stdout, "Nothing changed.")

	longer := baselined(t, open, built)
	assert.Zero(t, longer.status)
	assert.Contains(t, longer.stdout, `"trip 1", navmesh: Travel 7.000 → 8.434 (+20.5%)`)
	assert.Equal(t, 1, baselined(t, open, built, "--fail-if-worse", "20").status)
	assert.Zero(t, baselined(t, open, built, "--fail-if-worse", "21").status)
	assert.Zero(t, baselined(t, built, open, "--fail-if-worse", "0").status)

	cutOff := baselined(t, open, level(pen+across), "--fail-if-worse", "1000")
	assert.Equal(t, 1, cutOff.status)
	assert.Contains(t, cutOff.stdout, "reached → nearest")

	const short = `"trips": [{"name": "short", "from": [1, 1], "to": [2, 1]}]`
	renamed := baselined(t, open, level(pen+short)).stdout
	assert.Contains(t, renamed, `"short": new`)
	assert.Contains(t, renamed, `"trip 1": gone`)
	assert.Contains(t, renamed, "New: The ground at (8, 3)")
}

func TestANewGraveFindingIsWorse(t *testing.T) {
	open, sealed := level(`"radius": 0.1`), level(pen+`"radius": 0.1`)
	c := baselined(t, open, sealed, "--trips", "0", "--fail-if-worse", "1000")
	assert.Equal(t, 1, c.status)
	assert.Contains(t, c.stderr, "New and grave: The ground at (8, 3)")
	assert.Zero(t, baselined(t, sealed, sealed, "--trips", "0", "--fail-if-worse", "0").status)
}

func TestBaselineKeepsItsRandomTrips(t *testing.T) {
	edited := baselined(t, level(`"colliders": []`), level(`"colliders": [{"box": [0, 0, 0.01, 0.01]}]`), "--seed", "99")
	assert.Contains(t, edited.stdout, "Nothing changed.")
}

func TestBaselineOfRuns(t *testing.T) {
	const group = `"groups": [{"count": 2, "speed": 4, "from": [1, 3], "to": [9, 3], "leave": true}]`
	assert.Contains(t, baselined(t, level(group), level(mill+group)).stdout, "navmesh: last arrival")
}

func TestBaselineSavedByPowerShell(t *testing.T) {
	file := saved(t, millYard)
	var wide strings.Builder
	for _, unit := range utf16.Encode([]rune("\uFEFF" + quick(t, file, "--format", "json").stdout)) {
		wide.Write([]byte{byte(unit), byte(unit >> 8)})
	}
	assert.Contains(t, quick(t, file, "--baseline", saved(t, wide.String())).stdout, "Nothing changed.")
}

func TestBadBaselines(t *testing.T) {
	for _, text := range []string{"", "== Mill yard", millYard, `{"version": 2, "scenarios": []}`, `{"version": 1, "scenarios": [null]}`,
		`{"version": 1, "scenarios": [{"trips": [{"results": [{"status": "REACHED"}]}]}]}`} {
		c := quick(t, saved(t, millYard), "--baseline", saved(t, text))
		assert.Equal(t, 2, c.status, text)
		assert.Contains(t, c.stderr, "is not a report of compare")
	}
}

// The fixture is what release 1 wrote of pennedYard, with these flags.
func TestAReportOfVersion1(t *testing.T) {
	const fixture = "testdata/report1.json"
	const pennedYard = `{"name": "level", "bounds": [0, 0, 10, 6], "radius": 0.2, "colliders": [{"name": "mill", "box": [4, 1, 6, 5]}, {"wall": [[7, 2], [9, 2], [9, 4], [7, 4], [7, 2]]}],
		"trips": [{"from": [1, 3], "to": "mill"}]}`
	args := []string{saved(t, pennedYard), "--planners", "navmesh,astar:1", "--trips", "1", "--baseline", fixture}
	assert.Contains(t, quick(t, args...).stdout, "Nothing changed.")
	now := quick(t, append(args, "--format", "json")...).stdout
	for _, field := range regexp.MustCompile(`"\w+":`).FindAllString(read(t, fixture), -1) {
		assert.Contains(t, now, field)
	}
}
