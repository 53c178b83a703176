package main

import (
	"encoding/csv"
	"encoding/json"
	"image"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestJSONFieldsKeepTheirNames(t *testing.T) {
	text := level(`"groups": [{"count": 1, "speed": 9, "from": [1, 3], "to": [3, 3]}], ` + across)
	stdout := quick(t, saved(t, text), "--planners", "navmesh", "--format", "json", "--tracks").stdout
	for name := range strings.FieldsSeq(`version scenarios name file planners planner buildMicros bytes trips from to actual results
		status nodes travel cost error difference excess collides expanded micros path jumps
		runs agents arrived first last mean tick tracks group firstTick points`) {
		assert.Contains(t, stdout, `"`+name+`":`)
	}
}

func TestTable(t *testing.T) {
	stdout := quick(t, saved(t, millYard), "--planners", "ot,navmesh").stdout
	assert.Regexp(t, `Planner +Status +Node +Actual +Travel +Error +Difference +Excess +Searched +Query +Build`, stdout)
	assert.Regexp(t, `(?m)^  ot +reached +5 +8.000 +10.606 +0.000 +-2.606 +15.1%`, stdout)
	assert.Regexp(t, `(?m)^\* navmesh +reached +4 +8.000 +9.211 +0.000 +-1.211 +0.0%`, stdout)
}

func TestHundredsOfTripsAreSummedUp(t *testing.T) {
	out := t.TempDir()
	args := []string{saved(t, millYard), "--planners", "navmesh", "--trips", "198"}
	summary := command(t, append(args, "--out", out, "--size", "400")...).stdout
	assert.Contains(t, summary, "200/200")
	assert.Less(t, strings.Count(summary, "\n"), 15)
	assert.Equal(t, 201, strings.Count(read(t, out, "results.csv"), "\n"))
	assert.Equal(t, 200, strings.Count(quick(t, append(args, "--rows")...).stdout, "* navmesh  reached"))
}

func named(t *testing.T, name string) string {
	quoted, err := json.Marshal(name)
	require.NoError(t, err)
	return saved(t, strings.NewReplacer(`"Mill yard"`, string(quoted), `"past"`, string(quoted), `"mill"`, string(quoted)).Replace(millYard))
}

func TestNamesStayText(t *testing.T) {
	for _, name := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", `x;=1`} {
		rows, err := csv.NewReader(strings.NewReader(quick(t, named(t, name), "--planners", "ot", "--format", "csv").stdout)).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 3)
		assert.NotRegexp(t, `(^|;)\s*[-+=@]`, rows[1][0])
		assert.NotRegexp(t, `(^|;)\s*[-+=@]`, rows[1][2])
	}

	markdown := quick(t, named(t, "a|b\n| c |\n# <b>[d](e)"), "--planners", "ot", "--format", "markdown").stdout
	assert.Contains(t, markdown, `## a\|b \| c \| \# \<b\>\[d\](e)`)
	assert.Contains(t, markdown, "| **ot** | reached | 5 |")

	c := quick(t, named(t, "\x1b[2Jred\r\a\u202e\u009b"), "--planners", "ot")
	assert.NotRegexp(t, "[\x1b\r\a\u202e\u009b]", c.stdout+c.stderr)

	out := t.TempDir()
	command(t, named(t, `"><img src=x onerror=alert(1)></script>`), "--planners", "ot", "--out", out, "--size", "400")
	page := read(t, out, "index.html")
	assert.NotContains(t, page, "<img src=x")
	assert.Equal(t, 1, strings.Count(page, "</script>"))
}

func TestNamesCannotSteerOrShareAPicture(t *testing.T) {
	root := t.TempDir()
	out := filepath.Join(root, "deep", "out")
	args := []string{"--planners", "ot", "--out", out, "--size", "320", "--format", "json"}
	for _, name := range []string{"../../up", "Yard", "yard", "yard-2", "CON", "…", "水車小屋", strings.Repeat("長", 300)} {
		args = append(args, named(t, name))
	}
	var files []string
	for _, s := range command(t, args...).report(t).Scenarios {
		files = append(files, s.Pictures[0].File)
	}
	assert.Equal(t, []string{"up.png", "yard.png", "yard-2.png", "yard-2-2.png", "scenario-con.png", "scenario.png", "水車小屋.png"}, files[:7])
	assert.Len(t, filesIn(t, out), 2*8+2)
	assert.Equal(t, []string{"deep"}, filesIn(t, root))
}

func TestOnlyItsOwnFilesAreReplaced(t *testing.T) {
	out := t.TempDir()
	save(t, out, "mill-yard.png", "the designer's tileset")
	args := []string{saved(t, millYard), "--planners", "ot", "--out", out, "--size", "320"}
	for range 2 {
		assert.Zero(t, command(t, args...).status)
	}
	assert.Equal(t, []string{"index.html", "mill-yard-2.insides.png", "mill-yard-2.png", "mill-yard.png", "results.csv"}, filesIn(t, out))
	assert.Equal(t, "the designer's tileset", read(t, out, "mill-yard.png"))

	save(t, out, "results.csv", "my notes on scenario,file,trip,planner")
	warned := command(t, args...)
	assert.Zero(t, warned.status)
	assert.Contains(t, warned.stderr, "warning: results.csv was not written")
	assert.NotContains(t, read(t, out, "index.html"), "results.csv")

	save(t, out, "index.html", "the game's own page on gridless compare")
	c := command(t, args...)
	assert.Equal(t, 2, c.status)
	assert.Contains(t, c.stderr, "--force replaces it")
	assert.Contains(t, c.stdout, "reached", "the report is still printed")
	assert.Equal(t, "the game's own page on gridless compare", read(t, out, "index.html"))

	assert.Zero(t, command(t, append(args, "--force")...).status)
	assert.Contains(t, read(t, out, "index.html"), "results.csv")
}

func TestWhereFilesGo(t *testing.T) {
	file := saved(t, millYard)
	t.Chdir(t.TempDir())
	quick(t, file)
	assert.Empty(t, filesIn(t, "."))
	command(t, file, "--planners", "ot", "--size", "320")
	assert.Equal(t, []string{"index.html", "mill-yard.insides.png", "mill-yard.png", "results.csv"}, filesIn(t, "report"))
	assert.Equal(t, 2, command(t, file, "--planners", "ot", "--size", "320", "--out", file).status)
}

func TestSizeAndView(t *testing.T) {
	draw := func(args ...string) image.Image {
		out := t.TempDir()
		require.Zero(t, command(t, append(args, saved(t, millYard), "--planners", "ot", "--out", out)...).status)
		return pictureAt(t, out, "mill-yard.png")
	}
	assert.Equal(t, image.Pt(640, 480), draw("--size", "640x480").Bounds().Size())
	const ground = 0xFAF8F1
	assert.Less(t, pixelsOf(draw("--size", "500", "--view", "isometric"), ground), pixelsOf(draw("--size", "500"), ground)*2/3)
}

func TestPageWorksOffline(t *testing.T) {
	out := t.TempDir()
	command(t, saved(t, millYard), saved(t, level(across)), "--spacing", "0.5", "--out", out, "--size", "320")
	page := read(t, out, "index.html")
	assert.NotContains(t, page, "://")
	links := regexp.MustCompile(`(?:src|href)="\./([^"]+)"`).FindAllStringSubmatch(page, -1)
	assert.Len(t, links, 1+2*4)
	for _, link := range links {
		assert.FileExists(t, filepath.Join(out, link[1]))
	}
	for _, part := range []string{`id="summary"`, "<strong>Excess</strong>", "<strong>Query time</strong>", "<span>astar:0.5</span>"} {
		assert.Contains(t, page, part)
	}
	assert.NotContains(t, page, "ZgotmplZ")
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	manual := read(t, "../docs/compare.md")
	newFlags().all.VisitAll(func(flag *pflag.Flag) { assert.True(t, strings.Contains(manual, "`--"+flag.Name), flag.Name) })
}
