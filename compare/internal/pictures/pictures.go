// Package pictures draws a measured scenario: its paths, its planners' insides and its runs.
package pictures

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"sync"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/tables"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/render"
)

// Settings say how to draw.
type Settings struct {
	Width, Height int
	// Isometric is nil to draw each scenario as it says.
	Isometric *bool
	// Trips is the most that the overview shows.
	Trips int
	GIF   bool
}

// A File is an encoded picture. Its name is the scenario's stem and Suffix.
type File struct {
	Suffix, Shows string
	Content       []byte
}

// With more names than this, a picture labels only the goals.
const mostLabels = 24

// An artist draws one outcome.
type artist struct {
	*measure.Outcome
	config render.Config
}

// Draw makes all the pictures of an outcome.
func Draw(o *measure.Outcome, settings Settings) ([]File, error) {
	a := artist{o, render.Config{Width: settings.Width, Height: settings.Height}}
	if iso := o.Scenario.View.Iso(); *cmp.Or(settings.Isometric, &o.Scenario.View.Isometric) {
		a.config.Iso = &iso
	}
	var jobs []func() (File, error)
	add := func(suffix, shows string, compose func() (render.Page, error)) {
		jobs = append(jobs, func() (File, error) {
			page, err := compose()
			if err != nil {
				return File{}, err
			}
			content, err := a.encode(page)
			return File{suffix, shows, content}, err
		})
	}
	telling := a.tellingTrips()
	if len(telling) > 0 {
		shown := a.fewTrips(telling, settings.Trips)
		add(".png", "Every planner's path", func() (render.Page, error) { return a.overview(shown), nil })
		add(".insides.png", "Inside each planner", func() (render.Page, error) { return a.insides(telling[0]), nil })
	}
	if a.played() {
		add(".tracks.png", "Where the agents went", a.tracks)
		add(".congestion.png", "Where they queued", a.congestion)
		if settings.GIF {
			jobs = append(jobs, func() (File, error) {
				content, err := a.animation()
				return File{".gif", "The agents on the move", content}, err
			})
		}
	} else if settings.GIF {
		o.Report.Notes = append(o.Report.Notes, "there is no animation, as no agents move; add groups, or use --agents")
	}
	if len(jobs) == 0 {
		add(".png", "The level", func() (render.Page, error) { return a.overview(nil), nil })
	}

	files, errs := make([]File, len(jobs)), make([]error, len(jobs))
	var group sync.WaitGroup
	for i, job := range jobs {
		group.Go(func() { files[i], errs[i] = job() })
	}
	group.Wait()
	return slices.DeleteFunc(files, func(f File) bool { return f.Content == nil }), errors.Join(errs...)
}

func (a artist) encode(page render.Page) ([]byte, error) {
	img, err := render.Draw(page, a.config)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if err := png.Encode(&content, img); err != nil {
		return nil, err
	}
	return output.SignPNG(content.Bytes()), nil
}

// Style is the line of a scenario's planner, by its place among them.
func Style(index int) render.Style { return render.Style(index + 1) }

func legend(t tables.Table, styled bool) render.Table {
	table := render.Table{Header: t.Titles()}
	for i, row := range t.Rows {
		table.Rows = append(table.Rows, render.Row{Cells: row.Texts(), Bold: row.Best})
		if styled {
			table.Rows[i].Style = Style(i)
		}
	}
	return table
}

// headlines returns the findings that a picture is about, as its marks and notes.
func (a artist) headlines(about func(report.Finding) bool) (marks []render.Mark, notes []render.Note) {
	headlines, _ := a.Report.Headlines()
	for _, headline := range headlines {
		if about(headline.Finding) {
			notes = append(notes, render.Note{Tag: headline.Tag, Text: headline.Text})
			if headline.At != nil {
				marks = append(marks, render.Mark{At: headline.At.Vec(), Tag: headline.Tag})
			}
		}
	}
	return marks, notes
}

// marksFor leaves out the marks that are about another planner.
func (a artist) marksFor(planner string, about func(report.Finding) bool) []render.Mark {
	marks, _ := a.headlines(func(f report.Finding) bool { return about(f) && cmp.Or(f.Planner, planner) == planner })
	return marks
}

// labels names the trips' targets and, while they are few, all else that has a name.
func (a artist) labels(trips []int) []render.Label {
	var targets, others []render.Label
	for _, c := range a.Scenario.Colliders {
		if slices.ContainsFunc(trips, func(i int) bool { return c.Name != "" && a.Scenario.Trips[i].Target == c.Name }) {
			targets = append(targets, render.Label{At: c.Shape.Centroid(), Text: c.Name})
		} else if c.Name != "" && len(others) <= mostLabels {
			others = append(others, render.Label{At: a.labelPlace(c.Shape), Text: c.Name})
		}
	}
	for _, region := range a.Scenario.Regions[:min(len(a.Scenario.Regions), mostLabels+1)] {
		text := fmt.Sprint(cmp.Or(region.Name, string(region.Kind)), " ×", report.Number(region.Cost, 3))
		others = append(others, render.Label{At: a.regionPlace(region.Region), Text: strings.TrimSpace(text)})
	}
	if len(others) > mostLabels {
		return targets
	}
	return append(targets, others...)
}

// regionPlace is the point nearest a region's middle, of a few, at which nothing lies over it.
func (a artist) regionPlace(region collider.Region) geom.Vec {
	middle := region.Shape.Centroid()
	for _, share := range []float64{0, 0.3, 0.6, 0.9} {
		for _, corner := range region.Shape.Parts()[0].Points {
			if at := middle.Lerp(corner, share); a.Space.CostAt(at, nil) == region.Cost && len(a.World.Snapshot().CollidersAt(at)) == 0 {
				return at
			}
		}
	}
	return middle
}
