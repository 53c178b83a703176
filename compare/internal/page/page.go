// Package page writes a report as one web page that needs no network.
package page

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"net/url"

	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/pictures"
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

	layout = template.Must(template.New("page").Funcs(template.FuncMap{
		"color": colorOf,
		"tame":  tables.Tame,
		"link":  func(file string) string { return "./" + url.PathEscape(file) },
	}).Parse(source))
)

type content struct {
	Title, Lead           string
	RowsFile, EditionFile string
	Generator, Edition    string
	Failures              int
	Overall               []tables.Table
	Charts                []chart
	Sections              []section
	Closing               []tables.List
	Style                 template.CSS
	Script                template.JS
}

type section struct {
	tables.Section
	Scenario *report.Scenario
	// Folded are the tables of single trips, where the summary stands for them.
	Folded []tables.Table
}

// Render returns index.html. Its pictures are those that the scenarios list.
// With an edition, the page loads itself again once EditionFile names another.
func Render(r *report.Report, detail tables.Detail, edition string) ([]byte, error) {
	c := content{
		Title: "Pathfinding report", RowsFile: RowsFile, Failures: r.Failures(), Charts: chartsOf(r), Closing: tables.Closing(r),
		EditionFile: EditionFile, Generator: output.Signature, Edition: edition,
		Style: template.CSS(style), Script: template.JS(script),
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
	for _, s := range r.Scenarios {
		c.Sections = append(c.Sections, sectionOf(s, detail))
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

func sectionOf(s *report.Scenario, detail tables.Detail) section {
	detail.Rows = len(s.Trips) <= mostFoldedTables
	sec := section{Section: tables.SectionOf(s, detail), Scenario: s}
	if count := len(s.Trips); count > 1 && detail.Rows {
		sec.Folded, sec.Tables = sec.Tables[:count], sec.Tables[count:]
	}
	return sec
}

func colorOf(planner int) string {
	c := pictures.Style(planner).Color()
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
