package pictures

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/tables"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
)

// tellingTrips orders the trips by how much their picture tells: those that
// fail or changed, those with a finding, and then those on which planners lose the most.
func (a artist) tellingTrips() []int {
	s := a.Report
	weight := map[string]int{}
	if s.Baseline != nil {
		for _, change := range s.Baseline.Changes {
			weight[change.Trip] = 2
		}
	}
	for _, failure := range s.Failures {
		weight[failure.Trip] = 3
	}
	trips, ranks, losses := make([]int, len(s.Trips)), make([]int, len(s.Trips)), make([]float64, len(s.Trips))
	headlines, _ := s.Headlines()
	for _, headline := range headlines {
		if len(headline.Trips) > 0 {
			ranks[headline.Trips[0]] = 1
		}
	}
	for i, trip := range s.Trips {
		trips[i], ranks[i], losses[i] = i, max(ranks[i], weight[trip.Name]), a.Best[i].Length/10
		for _, result := range trip.Results {
			losses[i] += max(result.Travel-a.Best[i].Length, 0)
		}
	}
	slices.SortStableFunc(trips, func(i, j int) int { return cmp.Or(ranks[j]-ranks[i], cmp.Compare(losses[j], losses[i])) })
	return trips
}

// fewTrips picks the most telling trips, but passes over those that begin and end
// near one already picked, while there are others.
func (a artist) fewTrips(telling []int, count int) []int {
	trips, near := a.Level.Trips, a.Scenario.Bounds.Diagonal()/8
	var picked, passed []int
	for _, i := range telling {
		alike := func(j int) bool {
			p, q := trips[i], trips[j]
			return max(p.From.Dist(q.From), p.To.Dist(q.To)) < near || max(p.From.Dist(q.To), p.To.Dist(q.From)) < near
		}
		if len(picked) < count && !slices.ContainsFunc(picked, alike) {
			picked = append(picked, i)
		} else {
			passed = append(passed, i)
		}
	}
	return slices.Sorted(slices.Values(append(picked, passed...)[:min(count, len(telling))]))
}

// labelPlace is a shape's centroid, or if that lies off it, as with a winding river, a point on it.
func (a artist) labelPlace(shape collider.Shape) geom.Vec {
	at, points := shape.Centroid(), shape.Parts()[0].Points
	if a.Space.Walkable(at) {
		return slices.MinFunc(points, func(p, q geom.Vec) int { return cmp.Compare(p.Dist(at), q.Dist(at)) })
	}
	return at
}

func (a artist) ends(index int) picture.Trip {
	trip := a.Level.Trips[index]
	ends := picture.Trip{From: trip.From, To: trip.To, FromDeck: a.deck(trip.FromDeck), ToDeck: a.deck(trip.ToDeck)}
	if trip.Target != "" {
		ends.Target, _ = a.Level.Whole.ID(trip.Target)
	}
	return ends
}

// shortName leaves only the number of a name that compare made up, unless two trips would then share it.
func (a artist) shortName(index int) string {
	name, number := a.Report.Trips[index].Name, fmt.Sprint(index+1)
	if name == "trip "+number || name == "random "+number {
		return number
	}
	return name
}

func (a artist) overview(trips []int) picture.Page {
	s := a.Report
	panel := picture.Panel{Space: a.wholeSpace(), Labels: a.labels(trips), Art: a.wholeArt}
	page := picture.Page{Title: s.Name}
	for _, i := range trips {
		ends := a.ends(i)
		if len(s.Trips) > 1 {
			ends.Name = a.shortName(i)
		}
		panel.Trips = append(panel.Trips, ends)
	}
	for column, e := range a.Entrants {
		for _, i := range trips {
			panel.Routes = append(panel.Routes, picture.Route{Path: e.Paths[i], Style: Style(column)})
		}
	}
	switch all := report.Count(len(s.Trips), "trip"); {
	case len(s.Trips) == 1:
		page.Subtitle, page.Table = tables.TripCaption(s, 0), legend(tables.Trip(s, 0, false), true)
	case len(trips) < len(s.Trips):
		page.Subtitle = fmt.Sprintf("Drawn: %d of %s, those with findings or the longest detours. The table sums up all of them.", len(trips), all)
		page.Table = legend(tables.Summary(s, false), true)
	case len(s.Trips) > 1:
		page.Subtitle, page.Table = "The table sums up the "+all+".", legend(tables.Summary(s, false), true)
	}
	// What a review's picture says of the level need not be said twice.
	panel.Marks, page.Notes = a.headlines(func(f report.Finding) bool {
		return f.Kind != report.Stranded && (s.Review == nil || !aboutLevel(f) || len(f.Trips) > 0 || f.Grade == report.Grave && len(s.Causes()) <= 3 && f.Deck == "")
	})
	if panel.Tracks = a.oldPaths(trips); len(panel.Tracks) > 0 {
		page.Notes = append(page.Notes, picture.Note{Text: "The thin, solid lines are the baseline's paths, where they differ."})
	}
	if len(s.Failures) > 0 {
		text := tables.FailureText(s.Failures[0])
		if len(s.Failures) > 1 {
			text += fmt.Sprintf(" (and %d more)", len(s.Failures)-1)
		}
		page.Notes = append(page.Notes, picture.Note{Tag: "!", Text: text})
	}
	if page.Panels = []picture.Panel{panel}; a.isStacked() {
		// Seen from the side, the whole stack tells how the storeys lie.
		if page.Panels[0].Title = "all"; a.config.Iso == nil || a.art != nil {
			page.Panels = nil
		}
		page.Panels = append(page.Panels, a.storeys(panel)...)
	}
	return page
}

func (a artist) oldPaths(trips []int) (tracks []picture.Track) {
	s := a.Report
	if s.Baseline == nil {
		return nil
	}
	for _, change := range s.Baseline.Changes {
		column := slices.IndexFunc(s.Planners, func(p report.Planner) bool { return p.Planner == change.Planner })
		if len(change.OldPath) > 1 && slices.ContainsFunc(trips, func(i int) bool { return s.Trips[i].Name == change.Trip }) {
			tracks = append(tracks, picture.Track{Points: report.Vecs(change.OldPath), Style: Style(column)})
		}
	}
	return tracks
}

func (a artist) insides(trip int) picture.Page {
	s := a.Report
	page := picture.Page{Title: s.Name + ": inside each planner", Subtitle: tables.TripCaption(s, trip)}
	area := a.closeUp(trip)
	aboutTrip := func(f report.Finding) bool { return slices.Contains(f.Trips, trip) }
	_, page.Notes = a.headlines(aboutTrip)
	for column, e := range a.Entrants {
		result := s.Trips[trip].Results[column]
		panel := picture.Panel{
			Title: result.Planner, Caption: "not built: " + s.Planners[column].Problem, Space: a.wholeSpace(), Area: area,
			Marks:  a.marksFor(result.Planner, aboutTrip),
			Trips:  []picture.Trip{a.ends(trip)},
			Routes: []picture.Route{{Path: e.Paths[trip], Style: Style(column)}},
		}
		if e.Planner != nil {
			var err error
			panel.Caption = captionOf(s, result)
			if panel.Insides, err = e.Planner.Inspect(e.Queries[trip]); err != nil {
				panel.Caption = err.Error()
			}
		}
		page.Panels = append(page.Panels, panel)
	}
	return page
}

func captionOf(s *report.Scenario, r report.Result) string {
	caption := fmt.Sprintf("%s · Travel %s", tables.StatusOf(r), s.Length(r.Travel))
	if !r.Short {
		caption += " · Excess " + report.Percent(r.Excess)
	}
	return fmt.Sprintf("%s · searched %d · %s", caption, r.Expanded, report.Micros(r.Micros))
}

// closeUp is the ground round a trip that would be lost in its world; otherwise the zero Rect.
func (a artist) closeUp(trip int) geom.Rect {
	ends := a.Level.Trips[trip]
	area := geom.BoundsOf(ends.From, ends.To)
	for _, e := range a.Entrants {
		if points := e.Paths[trip].Points; len(points) > 0 {
			area = area.Union(geom.BoundsOf(points...))
		}
	}
	world := a.Scenario.Bounds
	area = area.Grow(max(area.Diagonal()/6, world.Diagonal()/200))
	if area.Diagonal() > world.Diagonal()/2 || !area.Intersects(world) {
		return geom.Rect{}
	}
	return area
}
