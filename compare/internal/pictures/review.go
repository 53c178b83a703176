package pictures

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
)

const (
	// VoidName is that of the zone outside the level.
	VoidName            = "outside the level"
	mostCloseUps        = 30
	mostCloseUpsInAGame = 4
	// With more starts than this, they would hide the map.
	mostStartsPinned = 30
)

var (
	// distanceRamp is Brewer's yellow, green and blue, which gets darker all the way and leaves red to what is wrong.
	distanceRamp = []uint32{0xFFFFCC, 0xEDF8B1, 0xC7E9B4, 0x7FCDBB, 0x41B6C4, 0x1D91C0, 0x225EA8, 0x253494}
	cutOffColor  = color.NRGBA{0xB3, 0x26, 0x1E, 0x58}
	voidColor    = color.NRGBA{0xD5, 0xD9, 0xDE, 0xB8}
)

// Zones returns the void, the bands of walking distance and the cut-off ground of a review, the lowest first.
func Zones(ctx context.Context, o *measure.Outcome, onArt bool) (zones []picture.Zone, err error) {
	bands, err := o.Bands(ctx)
	if err != nil {
		return nil, err
	}
	radius := o.Space.Radius()
	void := picture.Zone{Name: VoidName, Margin: radius, Color: voidColor}
	cutOff := picture.Zone{Name: "can't be reached", Margin: radius, Color: cutOffColor, Hatched: true}
	for _, piece := range o.Pieces {
		if piece.Void {
			void.Areas = append(void.Areas, piece.Rings)
		} else if piece.CutOff() {
			cutOff.Areas = append(cutOff.Areas, piece.Rings)
		}
	}
	zones = append(zones, void)
	for i, band := range bands {
		hex := distanceRamp[(len(distanceRamp)-1)*(len(bands)-1-i)/max(len(bands)-1, 1)]
		zone := picture.Zone{Name: report.Number(band.Limit, 3), Areas: band.Areas, Margin: radius, Color: color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xC0}}
		if onArt {
			zone.Color.A = 0x58
		}
		if i == len(bands)-1 {
			zone.Name = measureOf(o) + " up to " + zone.Name
		} else if i == 0 {
			zone.Name = "over " + report.Number(bands[1].Limit, 3)
		}
		zones = append(zones, zone)
	}
	return slices.DeleteFunc(append(zones, cutOff), func(zone picture.Zone) bool { return len(zone.Areas) == 0 }), nil
}

// measureOf says what the bands show.
func measureOf(o *measure.Outcome) string {
	what := "walk"
	if len(o.Scenario.Regions)+len(o.Scenario.Links) > 0 {
		what = "cost"
	}
	switch sources := len(o.Sources()); {
	case sources < len(o.Starts) && sources >= 8:
		return fmt.Sprintf("%s from the nearest of %d starts", what, sources)
	case o.Rule == survey.Arrivals:
		return what + " from the nearest way in"
	case sources > 1:
		return what + " from the nearest start"
	}
	return what + " from the start"
}

// Pins returns the starts and the places, those whose names matter most first.
func Pins(o *measure.Outcome) (pins []picture.Pin) {
	for _, start := range o.Starts[:min(len(o.Starts), mostStartsPinned)] {
		pins = append(pins, picture.Pin{At: start.At, Text: start.Name, Start: true})
	}
	if len(pins) > 0 && pins[0].Text == "" {
		pins[0].Text = "start"
	}
	namesakes := map[string]int{}
	for _, place := range o.Places {
		namesakes[stemOf(place.Name)]++
	}
	first := len(pins)
	for _, place := range o.Places {
		if !o.IsStart(place) && !place.Parked && (place.Matters || len(o.Places) <= mostLabels) {
			pins = append(pins, picture.Pin{At: place.At, Text: place.Name, Alert: !place.Reached && !place.Opens})
		}
	}
	rank := func(pin picture.Pin) int {
		if pin.Alert {
			return namesakes[stemOf(pin.Text)] - len(o.Places)
		}
		return namesakes[stemOf(pin.Text)]
	}
	slices.SortStableFunc(pins[first:], func(a, b picture.Pin) int { return rank(a) - rank(b) })
	return pins
}

// stemOf makes namesakes of "chest 1" and "chest 2".
func stemOf(name string) string { return strings.TrimRight(name, "0123456789 _-") }

func segmentOf(across [2]report.Point) geom.Segment {
	return geom.Segment{A: across[0].Vec(), B: across[1].Vec()}
}

// Chokepoints returns those of a review, each with its share of the traffic.
func Chokepoints(r *report.Review, deck string) (spans []picture.Span) {
	for _, c := range ChokepointsOn(r, deck) {
		spans = append(spans, picture.Span{Segment: segmentOf(c.Across), Text: fmt.Sprintf("%.0f%% of trips", c.Traffic)})
	}
	return spans
}

// ChokepointsOn returns those of one sheet.
func ChokepointsOn(r *report.Review, deck string) []report.Gap {
	return slices.DeleteFunc(slices.Clone(r.Chokepoints), func(c report.Gap) bool { return c.Deck != deck })
}

// detours returns the old and the new way of a walk that has grown.
func detours(f report.Finding) []picture.Route {
	if f.Now == nil {
		return nil
	}
	return []picture.Route{
		{Path: gridless.Path{Status: gridless.Reached, Points: report.Vecs(f.Before)}, Style: Style(1)},
		{Path: gridless.Path{Status: gridless.Reached, Points: report.Vecs(f.Now)}, Style: Style(0)},
	}
}

// SpanOf returns the gap or the wall that a finding blames, with the body that doesn't fit.
func SpanOf(f report.Finding) (picture.Span, bool) {
	if f.Across == nil {
		return picture.Span{}, false
	}
	span := picture.Span{Segment: segmentOf(*f.Across), Radius: f.Radius, Alert: true}
	if span.Text = report.Number(span.Len(), 3) + " wide"; f.Width == 0 {
		span.Text = "closed here"
	}
	return span, true
}

// Scope is the ground on which a finding is seen: all that it is about, with some
// surroundings. Where that would lose a gap from sight, it is the gap's.
func Scope(o *measure.Outcome, f report.Finding) geom.Rect {
	const mostGapsAcross = 22
	near := max(3.5*o.Stride(), 5*o.Space.Radius(), 5*f.Radius, o.Scenario.Bounds.Diagonal()/150)
	area := geom.BoundsOf(append(report.Vecs(f.Extent), f.At.Vec())...)
	if span, ok := SpanOf(f); ok {
		gap := geom.BoundsOf(span.A, span.B)
		if near = max(near, 2*span.Len()); f.Width > 0 {
			near = max(2.5*f.Width, 5*f.Radius, 1.5*o.Stride())
		}
		if area = area.Union(gap); f.Width > 0 && area.Diagonal() > mostGapsAcross*max(f.Width, 2*f.Radius) {
			area = gap
		}
	}
	half := geom.V(max(0.6*area.Size().X+near/4, 1.5*near), max(0.6*area.Size().Y+near/4, near))
	world := o.Scenario.Bounds.Union(area).Grow(near / 8)
	return geom.Rect{Min: world.Nearest(area.Center().Sub(half)), Max: world.Nearest(area.Center().Add(half))}
}

// levelArea is the part of the world that the level takes up, if that is small; otherwise the zero Rect.
func (a artist) levelArea() geom.Rect {
	outline := a.LevelOutline()
	area, world := geom.BoundsOf(outline...), a.Scenario.Bounds.Size()
	margin := area.Diagonal()/60 + a.Space.Radius()
	if size := area.Grow(margin).Size(); len(outline) == 0 || size.X*size.Y > 0.6*world.X*world.Y {
		return geom.Rect{}
	}
	// A panel shows the box round an area's diamond, whose corners are seldom the level's.
	if a.config.Iso != nil {
		view := geom.Iso{TileWidth: 2, TileHeight: 2}
		for i, p := range outline {
			outline[i] = view.ToScreen(p)
		}
		seen := geom.BoundsOf(outline...)
		area = geom.BoundsOf(view.ToGround(seen.Center())).Grow(max(seen.Size().X, seen.Size().Y) / 4)
	}
	return area.Grow(margin)
}

func aboutLevel(f report.Finding) bool { return f.Grade != report.Advice && f.Kind != report.Stranded }

func (a artist) review(zones []picture.Zone) (picture.Page, error) {
	const mostNotes, mostNamesakes, mostReached = 9, 3, 80
	s := a.Report
	panel := picture.Panel{Space: a.Space, Decks: a.joined(), Area: a.levelArea(), Zones: zones, Pins: Pins(a.Outcome), Spans: Chokepoints(s.Review, a.Deck)}
	// Hundreds of places that are in order would hide the map, and a name that many share would crowd out the others.
	reached := 0
	panel.Pins = slices.DeleteFunc(panel.Pins, func(pin picture.Pin) bool {
		if !pin.Alert && !pin.Start {
			reached++
		}
		return !pin.Alert && !pin.Start && reached > mostReached
	})
	named := map[string]int{}
	for i, pin := range panel.Pins {
		if named[stemOf(pin.Text)]++; named[stemOf(pin.Text)] > mostNamesakes && !pin.Alert {
			panel.Pins[i].Text = ""
		}
	}
	for i, trip := range s.Trips[:min(len(s.Trips), mostNamesakes)] {
		if !trip.Random && a.Scenario.Editor != nil {
			for _, stretch := range a.Stretches(a.Best[i], a.Deck) {
				panel.Routes = append(panel.Routes, picture.Route{Path: stretch, Style: Style(i)})
			}
		}
	}
	page := picture.Page{Title: s.Name + ": review", Subtitle: s.Review.Verdict}
	if a.Title() != "" {
		page.Title = s.Name + ", " + a.Title() + ": review"
	}
	// Beside grave findings, the minor ones are only counted.
	grave := s.Graded(report.Grave)
	told := func(f report.Finding) bool {
		return aboutLevel(f) && f.Deck == a.Deck && (f.Grade == report.Grave || grave == 0 || f.Worse)
	}
	if panel.Marks, page.Notes = a.headlines(told); len(page.Notes) > mostNotes {
		page.Notes = page.Notes[:mostNotes]
		panel.Marks = slices.DeleteFunc(panel.Marks, func(m picture.Mark) bool {
			return !slices.ContainsFunc(page.Notes, func(n picture.Note) bool { return n.Tag == m.Tag })
		})
	}
	if rest := slices.DeleteFunc(s.Causes(), func(f report.Finding) bool {
		return !aboutLevel(f) || f.Deck != a.Deck || slices.ContainsFunc(page.Notes, func(n picture.Note) bool { return n.Text == f.Text })
	}); len(rest) > 0 {
		page.Notes = append(page.Notes, picture.Note{Text: "The page has more: " + report.Tally(rest) + "."})
	}
	for _, fact := range slices.Concat(s.Review.Doubts[:min(len(s.Review.Doubts), 3)], s.Review.Hints, s.Review.Facts) {
		if s.Review.DeckOf[fact] == a.Deck {
			page.Notes = append(page.Notes, picture.Note{Text: strings.TrimPrefix(fact, report.Quote(a.Title())+": ")})
		}
	}
	if slices.ContainsFunc(s.Findings, func(f report.Finding) bool { return f.Kind == report.NothingSolid }) {
		panel.Banner = "Nothing in this level is solid"
	}
	var err error
	if panel.Art = a.wholeArt; panel.Area != (geom.Rect{}) {
		panel.Art, err = a.art.Around(panel.Area, a.width())
	}
	page.Panels = []picture.Panel{panel}
	return page, err
}

// findingCloseUp leaves out the heat map, which would hide the art.
func (a artist) findingCloseUp(index int, zones []picture.Zone) (picture.Page, error) {
	f := a.Report.Findings[index]
	panel := picture.Panel{Space: a.Space, Decks: a.joined(), Area: Scope(a.Outcome, f)}
	panel.Routes = detours(f)
	panel.Zones = slices.DeleteFunc(slices.Clone(zones), func(zone picture.Zone) bool { return !zone.Hatched })
	panel.Pins = slices.DeleteFunc(Pins(a.Outcome), func(pin picture.Pin) bool { return !panel.Area.Contains(pin.At) })
	note := picture.Note{Tag: a.Report.Tags()[index], Text: f.Text}
	span, spanned := SpanOf(f)
	if spanned {
		panel.Spans = append(panel.Spans, span)
	}
	if f.Kind != report.GapTooNarrow {
		panel.Marks = []picture.Mark{{At: f.At.Vec(), Tag: cmp.Or(note.Tag, "!")}}
	}
	// Where no gap is to blame, the body stands beside what is.
	if beside := f.At.Vec(); f.Width == 0 && a.Space.Radius() > 0 {
		if spanned {
			beside = span.A
		}
		if at, ok := a.Space.Nearest(beside); ok && panel.Area.Contains(at) {
			panel.Spans = append([]picture.Span{{Segment: geom.Segment{A: at, B: at}, Radius: a.Space.Radius()}}, panel.Spans...)
		}
	}
	var err error
	panel.Art, err = a.art.Around(panel.Area, a.closeUpWidth())
	notes := []picture.Note{note, {Text: f.Where}}
	if f.Now != nil {
		notes = append(notes, picture.Note{Text: "The dashed line is the baseline's walk, and the solid one the walk now."})
	}
	return picture.Page{Panels: []picture.Panel{panel}, Notes: notes}, err
}
