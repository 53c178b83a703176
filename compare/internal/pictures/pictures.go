// Package pictures draws a measured scenario: its paths, its planners' insides and its runs.
package pictures

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/art"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/compare/internal/tables"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/parallel"
	"github.com/gridless/gridless/internal/picture"
	"github.com/gridless/gridless/scenario"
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
	// Finding is the one that a close-up is of.
	Finding *report.Finding
	// Deck is the sheet that it shows.
	Deck string
	// Art is set for the art under the page's map, and says where that lies.
	Art *picture.Art
}

const (
	// With more names than this, a picture labels only the goals.
	mostLabels   = 24
	defaultWidth = 1400
	// The art under the page's map has no side longer than this.
	mapArtSide = 4096
)

// An artist draws one outcome.
type artist struct {
	*measure.Outcome
	config picture.Config
	// art and wholeArt are nil for a level without any.
	art      *art.Source
	wholeArt *picture.Art
}

func (a artist) deck(name string) collider.ID {
	id, _ := a.Level.Whole.Deck(name)
	return id
}

// wholeSpace is the mover's ground with all its decks. Only a mover that is not valid has none, and the survey has shown that it is.
func (a artist) wholeSpace() *collider.Space {
	space, err := a.Level.WholeSpace()
	if err != nil {
		return a.Space
	}
	return space
}

// joined returns the decks that have a seam onto the sheet.
func (a artist) joined() []picture.Deck {
	joined := a.Joined()
	return slices.DeleteFunc(picture.DecksOf(a.Level.Whole.Snapshot()), func(d picture.Deck) bool {
		return a.Deck != "" || !slices.ContainsFunc(joined, func(other scenario.Deck) bool { return other.Name == d.Name })
	})
}

func (a artist) width() int { return cmp.Or(a.config.Width, defaultWidth) }

func (a artist) closeUpWidth() int { return max(a.width()*4/7, picture.MinSize) }

// View returns the isometric view in which a scenario is drawn, or nil for that from the top.
func (s Settings) View(level *scenario.Scenario) *geom.Iso {
	if *cmp.Or(s.Isometric, &level.View.Isometric) {
		return new(level.View.Iso())
	}
	return nil
}

// An easel gathers the pictures that are to be drawn.
type easel struct {
	jobs []func() (File, error)
	errs []error
}

func (e *easel) add(file File, config picture.Config, compose func() (picture.Page, error)) {
	e.jobs = append(e.jobs, func() (File, error) {
		page, err := compose()
		if err != nil {
			return File{}, err
		}
		img, err := picture.Draw(page, config)
		if err == nil {
			file.Content, err = encode(img, page.Panels[0].Art != nil)
		}
		return file, err
	})
}

// Draw makes all the pictures of an outcome. artOf gives the art of a sheet, or nil.
func Draw(ctx context.Context, o *measure.Outcome, artOf func(*survey.Survey) *art.Source, settings Settings) ([]File, error) {
	var e easel
	for i, sheet := range o.Level.Sheets {
		if i > 0 && (o.Report.Review == nil || !sheet.IsStorey()) {
			continue
		}
		a := artist{Outcome: o.On(sheet), config: picture.Config{Width: settings.Width, Height: settings.Height, Iso: settings.View(o.Scenario)}, art: artOf(sheet)}
		var err error
		if a.wholeArt, err = a.art.Whole(a.width()); err != nil {
			a.art, e.errs = nil, append(e.errs, err)
		}
		number := ""
		if i > 0 {
			number = fmt.Sprint("-", i)
		} else {
			a.addTrips(&e, settings)
		}
		if o.Report.Review != nil {
			a.addReview(ctx, &e, number)
		}
		if a.art != nil {
			e.jobs = append(e.jobs, func() (file File, err error) {
				if file.Art, err = a.art.Detailed(mapArtSide); err == nil {
					file.Suffix, file.Deck = ".art"+number+".png", sheet.Deck
					file.Content, err = encode(file.Art.Image, true)
				}
				return file, err
			})
		}
	}
	files, errs := make([]File, len(e.jobs)), make([]error, len(e.jobs))
	parallel.For(len(files), len(files), func() func(int) {
		return func(turn int) {
			// The last are the largest.
			i := len(files) - 1 - turn
			if errs[i] = ctx.Err(); errs[i] == nil {
				files[i], errs[i] = e.jobs[i]()
			}
		}
	})
	return slices.DeleteFunc(files, func(f File) bool { return f.Content == nil }), errors.Join(append(errs, e.errs...)...)
}

// addTrips adds the pictures of the planners.
func (a artist) addTrips(e *easel, settings Settings) {
	add := func(suffix, shows string, compose func() (picture.Page, error)) {
		e.add(File{Suffix: suffix, Shows: shows}, a.config, compose)
	}
	telling := a.tellingTrips()
	if len(telling) > 0 {
		shown := a.fewTrips(telling, settings.Trips)
		add(".png", "Every planner's path", func() (picture.Page, error) { return a.overview(shown), nil })
		add(".insides.png", "Inside each planner", func() (picture.Page, error) { return a.insides(telling[0]), nil })
	}
	if a.played() {
		add(".tracks.png", "Where the agents went", a.tracks)
		add(".congestion.png", "Where they queued", a.congestion)
		if settings.GIF {
			e.jobs = append(e.jobs, func() (File, error) {
				content, err := a.animation()
				return File{Suffix: ".gif", Shows: "The agents on the move", Content: content}, err
			})
		}
	} else if settings.GIF {
		a.Report.Notes = append(a.Report.Notes, "there is no animation, as no agents move; add groups, or use --agents")
	}
	if len(e.jobs) == 0 && a.Report.Game == "" {
		add(".png", "The level", func() (picture.Page, error) { return a.overview(nil), nil })
	}
}

// addReview adds a sheet's review, and the close-ups of its grave causes and of what got worse.
func (a artist) addReview(ctx context.Context, e *easel, number string) {
	zones, err := Zones(ctx, a.Outcome, a.art != nil)
	e.errs = append(e.errs, err)
	shows := "The review"
	if a.Title() != "" {
		shows += " of " + report.Quote(a.Title())
	}
	e.add(File{Suffix: ReviewInfix + number + ".png", Shows: shows}, a.config, func() (picture.Page, error) { return a.review(zones) })
	suffixes := CloseUpSuffixes()
	if a.Report.Game != "" {
		suffixes = suffixes[:mostCloseUpsInAGame]
	}
	for i, f := range a.Report.Findings {
		if f.At == nil || f.Cause != nil || f.Grade != report.Grave && !f.Worse || len(suffixes) == 0 {
			continue
		}
		file := File{Suffix: suffixes[0], Shows: f.Text, Finding: &a.Report.Findings[i]}
		if suffixes = suffixes[1:]; f.Deck == a.Deck {
			e.add(file, picture.Config{Width: a.closeUpWidth(), Iso: a.config.Iso}, func() (picture.Page, error) { return a.findingCloseUp(i, zones) })
		}
	}
}

// ReviewInfix stands in the name of a review's picture.
const ReviewInfix = ".review"

// CloseUpSuffixes end the names of all the close-ups that there can be, in order.
func CloseUpSuffixes() (suffixes []string) {
	for i := range mostCloseUps {
		suffixes = append(suffixes, fmt.Sprintf(".finding-%d.png", i+1))
	}
	return suffixes
}

// encode hurries with art, which takes long to pack and packs little better for it.
func encode(img image.Image, hurry bool) ([]byte, error) {
	var encoder png.Encoder
	if hurry {
		encoder.CompressionLevel = png.BestSpeed
	}
	var content bytes.Buffer
	if err := encoder.Encode(&content, img); err != nil {
		return nil, err
	}
	return output.SignPNG(content.Bytes()), nil
}

// Style is the line of a scenario's planner, by its place among them.
func Style(index int) picture.Style { return picture.Style(index + 1) }

func legend(t tables.Table, styled bool) picture.Table {
	table := picture.Table{Header: t.Titles()}
	for i, row := range t.Rows {
		table.Rows = append(table.Rows, picture.Row{Cells: row.Texts(), Bold: row.Best})
		if styled {
			table.Rows[i].Style = Style(i)
		}
	}
	return table
}

// headlines returns the findings that a picture is about, as its marks and notes.
func (a artist) headlines(about func(report.Finding) bool) (marks []picture.Mark, notes []picture.Note) {
	headlines, _ := a.Report.Headlines()
	for _, headline := range headlines {
		if about(headline.Finding) {
			notes = append(notes, picture.Note{Tag: headline.Tag, Text: headline.Text})
			if headline.At != nil {
				marks = append(marks, picture.Mark{At: headline.At.Vec(), Tag: headline.Tag, Deck: a.deck(headline.Deck)})
			}
		}
	}
	return marks, notes
}

// marksFor leaves out the marks that are about another planner.
func (a artist) marksFor(planner string, about func(report.Finding) bool) []picture.Mark {
	marks, _ := a.headlines(func(f report.Finding) bool { return about(f) && cmp.Or(f.Planner, planner) == planner })
	return marks
}

// labels names the trips' targets and, while they are few, all else that has a name.
func (a artist) labels(trips []int) []picture.Label {
	var targets, others []picture.Label
	for _, c := range a.Scenario.Colliders {
		if slices.ContainsFunc(trips, func(i int) bool { return c.Name != "" && a.Level.Trips[i].Target == c.Name }) {
			targets = append(targets, picture.Label{At: c.Shape.Centroid(), Text: c.Name})
		} else if name := cmp.Or(c.Name, string(c.Kind)); name != "" && len(others) <= mostLabels {
			others = append(others, picture.Label{At: a.labelPlace(c.Shape), Text: name})
		}
	}
	for _, region := range a.Scenario.Regions[:min(len(a.Scenario.Regions), mostLabels+1)] {
		text := fmt.Sprint(cmp.Or(region.Name, string(region.Kind)), " ×", report.Number(region.Cost, 3))
		others = append(others, picture.Label{At: a.regionPlace(region.Region), Text: strings.TrimSpace(text)})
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
