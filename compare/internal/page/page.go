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
	//go:embed graph.html
	graphSource string

	layout = template.Must(template.New("page").Funcs(template.FuncMap{
		"color":    colorOf,
		"sentence": func(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] + "." },
		"notes": func(s *report.Scenario) []string {
			return slices.DeleteFunc(slices.Clone(s.Notes), func(note string) bool { return s.Review != nil && slices.Contains(s.Review.Taken, note) })
		},
		// plain drops the name of the storey, which the heading has.
		"plain": func(fact string, m *Map) string {
			if m == nil {
				return fact
			}
			return strings.TrimPrefix(fact, report.Quote(m.Title)+": ")
		},
		"tame": tables.Tame,
		"link": func(file string) string { return "./" + url.PathEscape(file) },
		"backward": func(shapes []shape) []shape {
			shapes = slices.Clone(shapes)
			slices.Reverse(shapes)
			return shapes
		},
	}).Parse(source + mapSource + graphSource))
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
	Games       []game
	Sections    []section
	Closing     []tables.List
	Style       template.CSS
	Script      template.JS
}

type game struct {
	Name, File string
	Verdict    verdict
	// Graph is nil if no warp joins its maps.
	Graph *graph
}

// A sheet is a map, with what there is to say of it.
type sheet struct {
	ID       string
	Map      *Map
	Findings []findingList
	Facts    []string
}

type section struct {
	tables.Section
	Scenario *report.Scenario
	ID       string
	Verdict  verdict
	// Label is the title, with the file if another scenario has the same.
	Label string
	// Sheets has one for each map, or else one without any.
	Sheets []sheet
	// Taken, Doubts and Accepted are empty without a review.
	Taken, Doubts, Accepted tables.List
	// Pictures are those of the planners.
	ReviewPictures, Pictures []report.Picture
	CloseUps                 []report.Finding
	// Folded are the tables of single trips, where the summary stands for them.
	Folded []tables.Table
}

// Options say what a page holds besides the report.
type Options struct {
	Maps   map[*report.Scenario][]*Map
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
	} else if len(r.Games) == 1 {
		c.Title = r.Games[0].Name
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
	for i, sec := range c.Sections {
		if slices.ContainsFunc(c.Sections, func(other section) bool { return other.Title == sec.Title && other.File != sec.File }) {
			c.Sections[i].Label += " (" + sec.File + ")"
		}
	}
	if c.LevelsFirst {
		order := report.ByNeed(r.Scenarios)
		slices.SortFunc(c.Sections, func(a, b section) int { return slices.Index(order, a.Scenario) - slices.Index(order, b.Scenario) })
	}
	for _, g := range r.Games {
		c.Games = append(c.Games, game{g.Name, g.File, verdict{g.Verdict, styles[report.ByNeed(g.Maps)[0].Need()]}, graphOf(g, r.Scenarios)})
	}
	if c.Lead = report.Count(len(r.Scenarios), "scenario"); len(r.Games) > 0 {
		c.Lead = report.Count(len(r.Scenarios), "map")
	}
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

func sectionOf(s *report.Scenario, index int, maps []*Map, detail tables.Detail) section {
	detail.Rows = len(s.Trips) <= mostFoldedTables
	sec := section{Section: tables.SectionOf(s, detail), Scenario: s, ID: fmt.Sprint("scenario-", index), Verdict: verdictOf(s), Label: s.Name}
	if len(maps) == 0 {
		maps = []*Map{nil}
	}
	for i, m := range maps {
		// What is on a sheet that has no map of its own goes with the first.
		onSheet := func(deck string) bool {
			return max(slices.IndexFunc(maps, func(m *Map) bool { return m != nil && m.Deck == deck }), 0) == i
		}
		own := sheet{ID: fmt.Sprint(sec.ID, "-", i), Map: m, Findings: findingLists(s, m, onSheet)}
		if s.Review != nil {
			own.Facts = slices.DeleteFunc(slices.Clone(s.Review.Facts), func(fact string) bool { return !onSheet(s.Review.DeckOf[fact]) })
		}
		sec.Sheets = append(sec.Sheets, own)
	}
	if s.Review != nil {
		sec.Taken, sec.Doubts = tables.Reading(s)
		sec.Accepted = tables.Accepted(s)
	}
	sec.Lists = slices.DeleteFunc(sec.Lists, func(l tables.List) bool { return l.Title == tables.FindingsTitle })
	sec.CloseUps = slices.DeleteFunc(slices.Clone(s.Findings), func(f report.Finding) bool { return f.Picture == "" })
	for _, picture := range s.Pictures {
		if strings.Contains(picture.File, pictures.ReviewInfix) {
			sec.ReviewPictures = append(sec.ReviewPictures, picture)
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
