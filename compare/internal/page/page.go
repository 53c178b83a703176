// Package page writes a report as one web page that needs no network.
package page

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"image/color"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/pictures"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/tables"
)

// The files of a report besides its pictures.
const (
	IndexFile = "index.html"
	RowsFile  = "results.csv"
	// EditionFile tells an open page when to load itself again.
	EditionFile = "edition.js"
)

// Beyond this many trips in a scenario, their rows are only in RowsFile.
const mostFoldedTables = 500

var (
	//go:embed page.html
	source string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
	//go:embed map.html
	mapSource string
	//go:embed map.css
	mapStyle string
	//go:embed map.js
	mapScript string

	layout = template.Must(template.New("page").Funcs(template.FuncMap{
		"color":    colorOf,
		"sentence": func(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] + "." },
		"tame":     tables.Tame,
		"link":     func(file string) string { return "./" + url.PathEscape(file) },
		"backward": func(shapes []shape) []shape {
			shapes = slices.Clone(shapes)
			slices.Reverse(shapes)
			return shapes
		},
	}).Parse(source + mapSource))
)

type content struct {
	Title, Lead           string
	RowsFile, EditionFile string
	Generator, Edition    string
	Failures              int
	// LevelsFirst puts the scenarios before the charts of planners.
	LevelsFirst bool
	Planners    []*planners.Kind
	Overall     []tables.Table
	Charts      []chart
	Sections    []section
	Closing     []tables.List
	Style       template.CSS
	Script      template.JS
}

type section struct {
	tables.Section
	Scenario *report.Scenario
	ID       string
	Verdict  verdict
	Findings []findingList
	// Map is nil for a study.
	Map *Map
	// ReviewPicture is nil without a review; Pictures are those of the planners.
	ReviewPicture *report.Picture
	Pictures      []report.Picture
	CloseUps      []report.Finding
	// Folded are the tables of single trips, where the summary stands for them.
	Folded []tables.Table
}

// Options say what a page holds besides the report.
type Options struct {
	Maps   map[*report.Scenario]*Map
	Detail tables.Detail
	// HasRows is set if RowsFile lies beside the page.
	HasRows bool
	// With an Edition, the page loads itself again once EditionFile names another.
	Edition string
}

var (
	// IsIndex and IsEdition are the marks of the two files.
	IsIndex   = output.Begins(source[:strings.Index(source, "{{")] + output.Signature + `">`)
	IsEdition = regexp.MustCompile(`^editionIs\("\w+"\); // ` + output.Signature + "\n$").Match
)

// Render returns index.html. Its pictures are those that the scenarios list.
func Render(r *report.Report, options Options) ([]byte, error) {
	maps, detail := options.Maps, options.Detail
	c := content{
		Title: "Pathfinding report", Failures: r.Failures(), Charts: chartsOf(r), Closing: tables.Closing(r),
		EditionFile: EditionFile, Generator: output.Signature, Edition: options.Edition,
		Style: template.CSS(style + mapStyle), Script: template.JS(script + mapScript), LevelsFirst: len(maps) > 0,
	}
	if options.HasRows {
		c.RowsFile = RowsFile
	}
	if len(r.Scenarios) == 1 {
		c.Title = r.Scenarios[0].Name
	}
	for _, t := range []tables.Table{tables.Overall(r), tables.OverallRuns(r)} {
		if len(t.Rows) > 0 {
			c.Overall = append(c.Overall, t)
		}
	}
	trips, runs := 0, 0
	for i, s := range r.Scenarios {
		c.Sections = append(c.Sections, sectionOf(s, i, maps[s], detail))
		c.explain(s)
		trips, runs = trips+len(s.Trips), runs+len(s.Runs)
	}
	c.Lead = report.Count(len(r.Scenarios), "scenario")
	if trips > 0 {
		c.Lead += " · " + report.Count(trips, "trip")
	}
	if runs > 0 {
		c.Lead += " · " + report.Count(runs, "run")
	}
	var page bytes.Buffer
	err := layout.Execute(&page, c)
	return page.Bytes(), err
}

// Edition returns the content of EditionFile.
func Edition(edition string) []byte {
	return fmt.Appendf(nil, "editionIs(%q); // %s\n", edition, output.Signature)
}

// explain adds the kinds of planner that a scenario ran.
func (c *content) explain(s *report.Scenario) {
	var labels []string
	for _, planner := range s.Planners {
		labels = append(labels, planner.Planner)
	}
	for _, run := range s.Runs {
		labels = append(labels, run.Planner)
	}
	for _, label := range labels {
		name, _, _ := strings.Cut(label, ":")
		if kind := cmp.Or(planners.Find(label), planners.Find(name)); kind != nil && !slices.Contains(c.Planners, kind) {
			c.Planners = append(c.Planners, kind)
		}
	}
}

func sectionOf(s *report.Scenario, index int, m *Map, detail tables.Detail) section {
	detail.Rows = len(s.Trips) <= mostFoldedTables
	sec := section{Section: tables.SectionOf(s, detail), Scenario: s, ID: fmt.Sprint("scenario-", index), Verdict: verdictOf(s), Findings: findingLists(s, m), Map: m}
	sec.Lists = slices.DeleteFunc(sec.Lists, func(l tables.List) bool { return l.Title == tables.FindingsTitle })
	sec.CloseUps = slices.DeleteFunc(slices.Clone(s.Findings), func(f report.Finding) bool { return f.Picture == "" })
	for _, picture := range s.Pictures {
		if strings.HasSuffix(picture.File, pictures.ReviewSuffix) {
			sec.ReviewPicture = &picture
		} else {
			sec.Pictures = append(sec.Pictures, picture)
		}
	}
	if count := len(s.Trips); count > 1 && detail.Rows {
		sec.Folded, sec.Tables = sec.Tables[:count], sec.Tables[count:]
	}
	return sec
}

func colorOf(planner int) string { return hex(pictures.Style(planner).Color()) }

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
