package page

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/pictures"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
)

const (
	// A map's coordinates are whole numbers that span this much: as fine as positions are promised.
	mapSpan = 100_000
	// From so many faces on, the tints are outlined roughly.
	manyFaces  = 1000
	mostRoutes = 10
	// More of these would make the page slow.
	mostFaces, mostTrips, mostPins, mostMarks = 40_000, 100, 500, 300
)

// A Map is a scenario as the page draws it, in SVG. Shapes lie on the ground, which
// Ground takes to the screen; pins and boxes are on the screen.
type Map struct {
	Ground, Box, Home string
	// Deck is the sheet that it shows, and Title that sheet's name if there are others.
	Deck, Title string
	// Readout takes the screen back to the scenario's own coordinates.
	Readout string

	Art, ArtPlace       string
	ArtWidth            int
	Bounds, Edges       string
	Passed, Mesh, Links string
	// FewLinks is set if they don't hide the map, and so are shown at first.
	FewLinks            bool
	Regions             []shape
	Void, Bands, CutOff []shape
	Paths               []shape
	// Routes are the best paths of the trips that were asked for, and Decks the outlines of those that join the sheet.
	Routes, Decks, Seams string
	Ends                 []pin
	Traffic              string
	Chokepoints, Pins    []pin
	// Marks goes with the scenario's findings; one that is not on the map is nil.
	Marks []*mark
	// Facts holds the marks of the review's facts that speak of a gap.
	Facts map[string]*mark
}

type shape struct {
	Name, Color string
	Paths       []string
	Width       float64
}

type pin struct {
	X, Y        float64
	Text, Class string
	Title, Line string
}

type mark struct {
	pin
	// Box is what to show of the map; Body and Span are empty if no gap is to blame.
	Box, Body string
	Span      pin
	// Before and Now are the two ways of a walk that has grown.
	Before, Now string
	// Key and Where are set for a fact.
	Key, Where string
}

// MapOf draws an outcome from the top, or in an isometric view. The art, unless nil, is in a file of that name.
func MapOf(ctx context.Context, o *measure.Outcome, iso *geom.Iso, art *picture.Art, artFile string) (*Map, error) {
	bounds := o.Scenario.Bounds
	p := plotter{bounds.Min, mapSpan / max(bounds.Size().X, bounds.Size().Y), geom.V(1, 0), geom.V(0, 1), 0}
	if iso != nil {
		tile := geom.Iso{TileWidth: iso.TileWidth, TileHeight: iso.TileHeight}
		x, y := tile.ToScreen(p.x), tile.ToScreen(p.y)
		p.x, p.y = x.Scale(1/x.Len()), y.Scale(1/x.Len())
	}
	corners, skew := bounds.Corners(), p.x.Cross(p.y)*p.scale
	m := &Map{
		Deck: o.Deck, Title: o.Title(),
		Ground: matrix(p.x, p.y, geom.Vec{}), Box: p.area(bounds), Bounds: p.path(true, corners[:]), Edges: p.path(true, o.Bare.Outlines()...),
		Readout: matrix(geom.V(p.y.Y, -p.x.Y).Scale(1/skew), geom.V(-p.y.X, p.x.X).Scale(1/skew), bounds.Min),
	}
	m.Home = m.Box
	if level := o.LevelOutline(); len(level) > 0 {
		m.Home = p.box(level...)
	}
	if art != nil {
		corner := p.local(art.TopLeft)
		m.ArtWidth = art.Image.Bounds().Dx()
		m.Art, m.ArtPlace = artFile, matrix(p.local(art.TopRight).Sub(corner), p.local(art.BottomLeft).Sub(corner), corner)
	}
	m.drawWorld(p, o)
	if o.Deck == "" {
		m.drawPaths(p, o)
	}
	m.drawRoutes(p, o)
	m.drawDecks(p, o)
	m.drawFindings(p, o)
	if o.Report.Review == nil {
		return m, nil
	}
	return m, m.drawReview(ctx, p, o)
}

func (m *Map) drawWorld(p plotter, o *measure.Outcome) {
	scenery := picture.SceneryOf(o.Space)
	m.Passed = p.outline(collider.Union(scenery.Passed...))
	for _, region := range o.Scenario.Regions {
		class := "dear"
		if region.Cost <= 1 {
			class = "cheap"
		}
		m.Regions = append(m.Regions, shape{Name: strings.TrimSpace(fmt.Sprint(region.Name, " ", region.Kind, " ×", region.Cost)), Color: class, Paths: []string{p.outline(region.Shape)}})
	}
	m.FewLinks = scenery.FewLinks()
	var links, faces [][]geom.Vec
	for _, link := range scenery.Links {
		links = append(links, []geom.Vec{link.From, link.To})
		if back := link.From.Sub(link.To).Unit().Scale(min(link.From.Dist(link.To)/4, o.Scenario.Bounds.Diagonal()/80)); link.OneWay {
			links = append(links, []geom.Vec{link.To.Add(back.Turn(25)), link.To, link.To.Add(back.Turn(-25))})
		}
	}
	for _, piece := range o.Pieces {
		faces = append(faces, piece.Faces...)
	}
	if m.Links = p.path(false, links...); len(faces) <= mostFaces {
		m.Mesh = p.path(true, faces...)
	}
}

func (m *Map) drawPaths(p plotter, o *measure.Outcome) {
	for column, e := range o.Entrants {
		line := shape{Name: e.Label(), Color: colorOf(column), Width: 1.5 + 3/float64(column+1)}
		for _, path := range e.Paths[:min(len(e.Paths), mostTrips)] {
			if len(path.Points) > 1 {
				line.Paths = append(line.Paths, p.path(false, path.Points))
			}
		}
		if len(line.Paths) > 0 {
			m.Paths = append(m.Paths, line)
		}
	}
}

// drawRoutes draws the stretches of the trips that were asked for which lie on the sheet.
func (m *Map) drawRoutes(p plotter, o *measure.Outcome) {
	for i, trip := range o.Report.Trips[:min(len(o.Report.Trips), mostRoutes)] {
		if trip.Random {
			continue
		}
		for _, stretch := range o.Stretches(o.Best[i], o.Deck) {
			m.Routes += p.path(false, stretch.Points)
		}
		for _, deck := range o.Joined() {
			for _, stretch := range o.Stretches(o.Best[i], deck.Name) {
				m.Routes += p.path(false, stretch.Points)
			}
		}
		if trip.ToDeck == o.Deck {
			m.Ends = append(m.Ends, p.pin(trip.To.Vec(), trip.Name+": "+report.Number(o.Best[i].Length, 3), "goal"))
		}
	}
}

// drawDecks outlines the bridges and stairs that lead off the sheet.
func (m *Map) drawDecks(p plotter, o *measure.Outcome) {
	for _, deck := range o.Joined() {
		m.Decks += p.outline(collider.Union(deck.Floor...))
	}
	for _, deck := range o.Level.Decks {
		for _, seam := range deck.Seams {
			if seam.Onto == o.Deck || deck.Name == o.Deck {
				m.Seams += p.path(false, []geom.Vec{seam.From, seam.To})
			}
		}
	}
}

func (p plotter) markOf(o *measure.Outcome, f report.Finding) *mark {
	found := &mark{pin: p.pin(f.At.Vec(), "", string(f.Grade)), Box: p.area(pictures.Scope(o, f))}
	found.Title = f.Text
	if f.Worse {
		found.Class += " worse"
	}
	if f.Now != nil {
		found.Before, found.Now = p.path(false, report.Vecs(f.Before)), p.path(false, report.Vecs(f.Now))
	}
	if span, ok := pictures.SpanOf(f); ok {
		middle := span.A.Lerp(span.B, 0.5)
		found.Span, found.Line = p.pin(middle, span.Text, ""), p.path(false, []geom.Vec{span.A, span.B})
		if span.Radius > 0 {
			found.Body = p.disc(middle, span.Radius)
		}
		if middle.Dist(f.At.Vec()) <= span.Len() {
			found.Class += " at-gap"
		}
	}
	return found
}

func (m *Map) drawFindings(p plotter, o *measure.Outcome) {
	m.Marks = make([]*mark, len(o.Report.Findings))
	tags, count := o.Report.Tags(), 0
	for i, f := range o.Report.Findings {
		if f.At != nil && f.Deck == o.Deck && f.Cause == nil && (count < mostMarks || tags[i] != "") {
			count++
			m.Marks[i] = p.markOf(o, f)
			m.Marks[i].Text = tags[i]
		}
	}
}

func (m *Map) drawReview(ctx context.Context, p plotter, o *measure.Outcome) error {
	zones, err := pictures.Zones(ctx, o, m.Art != "")
	if err != nil {
		return err
	}
	for _, zone := range zones {
		rough := p
		rough.tolerance = zone.Margin / 10
		if len(o.Pieces[0].Faces) < manyFaces {
			rough.tolerance /= 10
		}
		drawn := shape{Name: zone.Name, Color: hex(zone.Color), Width: report.Round(2*zone.Margin*p.scale, 4)}
		for _, rings := range zone.Areas {
			drawn.Paths = append(drawn.Paths, rough.path(true, rings...))
		}
		switch {
		case zone.Hatched:
			m.CutOff = append(m.CutOff, drawn)
		case zone.Name == pictures.VoidName:
			m.Void = append(m.Void, drawn)
		default:
			m.Bands = append(m.Bands, drawn)
		}
	}
	pins := pictures.Pins(o)
	for _, place := range pins[:min(len(pins), mostPins)] {
		class := "place"
		if place.Start {
			class = "start"
		} else if place.Alert {
			class = "lost"
		}
		m.Pins = append(m.Pins, p.pin(place.At, place.Text, class))
	}
	review := o.Report.Review
	for i, span := range pictures.Chokepoints(review, o.Deck) {
		choke := p.pin(span.A.Lerp(span.B, 0.5), span.Text, "choke")
		choke.Line, choke.Title = p.path(false, []geom.Vec{span.A, span.B}), report.Number(span.Len(), 3)+" wide. "+pictures.ChokepointsOn(review, o.Deck)[i].Where
		m.Chokepoints = append(m.Chokepoints, choke)
	}
	m.Facts = map[string]*mark{}
	for fact, gap := range review.GapOf {
		if gap.Deck != o.Deck {
			continue
		}
		key, radius := "bottleneck", gap.Width/2/survey.RadiusSlack
		if gap.Traffic > 0 {
			key, radius = "chokepoint", o.Space.Radius()
		}
		m.Facts[fact] = p.markOf(o, report.Finding{Grade: "fact", At: &gap.At, Width: gap.Width, Across: &gap.Across, Radius: radius})
		m.Facts[fact].Key, m.Facts[fact].Where = key, gap.Where
	}
	walks, err := o.Walks(ctx)
	for _, walk := range walks {
		m.Traffic += p.path(false, walk.OnFoot()...)
	}
	return err
}

// Grown reports whether the map shows a walk that has grown.
func (m *Map) Grown() bool {
	return slices.ContainsFunc(m.Marks, func(m *mark) bool { return m != nil && m.Now != "" })
}

// Shape is the width of the map's frame over its height: the level's, with room for tall art.
func (m *Map) Shape() float64 {
	var x, y, width, height float64
	_, _ = fmt.Sscan(m.Home, &x, &y, &width, &height) // The plotter wrote it.
	return report.Round(min(0.8*max(width, 1)/max(height, 1), 2), 3)
}
