package findings

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// review sums the level up, once its findings are known.
func (q *inquiry) review(ctx context.Context) error {
	r := &report.Review{StartsFrom: string(q.Rule), Starts: []report.Start{}, Facts: []string{}, GapOf: map[string]report.Gap{}}
	if q.Report.Review = r; len(q.Starts) == 0 {
		r.Verdict = "No ground is walkable. Check the radius, and what counts as solid."
		return nil
	}
	for _, start := range q.Starts {
		r.Starts = append(r.Starts, report.Start{Name: start.Name, At: report.PointOf(start.At)})
	}
	for _, place := range q.Places {
		if place.Matters && !place.Parked {
			if r.Places++; place.Reached || place.Opens || q.IsStart(place) {
				r.ReachedPlaces++
			}
		}
	}
	r.Facts = append(r.Facts, q.startsFact())
	q.countGround(r)
	if walled := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return !p.Matters || !p.Buried || !p.Reached }); len(walled) > 0 {
		r.Facts = append(r.Facts, "What lies in an obstacle counts as reached if one can walk up to it: "+names(walled)+".")
	}
	if parked := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return !p.Matters || !p.Parked }); len(parked) > 0 {
		r.Facts = append(r.Facts, "What looks like the game's logic, parked in a wall or outside the level, is left out: "+names(parked)+".")
	}
	if err := q.largestBody(r); err != nil {
		return err
	}
	chokepoints, err := q.Chokepoints(ctx)
	for _, c := range chokepoints {
		gap := q.gapOf(c.Gap)
		gap.Traffic = report.Round(100*c.Share, 3)
		r.Chokepoints = append(r.Chokepoints, gap)
	}
	if len(chokepoints) > 0 {
		c := slices.MaxFunc(r.Chokepoints, func(a, b report.Gap) int { return int(a.Traffic - b.Traffic) })
		r.AddFact(c, fmt.Sprintf("The busiest chokepoint, at %s, is %s wide, and takes %.0f%% of the trips between random points.", q.Report.Place(c.At), report.Number(c.Width, 3), c.Traffic))
	}
	r.Hints, r.Verdict = q.hints(r), q.verdict(r)
	return err
}

func (q *inquiry) gapOf(gap survey.Gap) report.Gap {
	found := report.Gap{At: report.PointOf(gap.Center), Width: gap.Len(), Across: *acrossOf(gap)}
	if _, words := q.sides(found.Across, true); words != "" {
		found.Location = q.locate(gap.Center, words)
	} else {
		found.Location = q.locate(gap.Center)
	}
	return found
}

func (q *inquiry) startsFact() string {
	first := q.place(q.Starts[0].At)
	if name := q.Starts[0].Name; name != "" {
		first = report.Quote(name) + " at " + first
	}
	if more := len(q.Starts) - 1; more > 0 {
		first += " and " + report.Count(more, "other start")
	}
	return "The review starts from " + first + map[survey.Rule]string{
		survey.Asked:   ", as --from says.",
		survey.Trips:   ", where the file's own trips and groups begin.",
		survey.Spawns:  ", taken for the player's spawn by name or class. Choose another with --from.",
		survey.Largest: ", on the largest piece of the level's ground, as no spawn was found. Choose another with --from.",
	}[q.Rule]
}

func (q *inquiry) countGround(r *report.Review) {
	void, opening := 0.0, 0
	for _, piece := range q.Pieces {
		switch {
		case piece.Reached:
			r.ReachedPieces++
			r.Pieces++
		case piece.Void:
			void += piece.Area
		case !piece.Sliver:
			if r.Pieces++; piece.Opens {
				opening++
			}
		}
	}
	level, reached := q.Areas()
	r.Area, r.ReachedArea = report.Round(level, 6), report.Round(reached, 6)
	fact := "The ground, " + q.area(level) + ", is all one piece."
	if r.Pieces > 1 {
		fact = fmt.Sprintf("The ground, %s, is in %d pieces. Of these %d can be reached, with %s of the area.", q.area(level), r.Pieces, r.ReachedPieces, share(reached, level))
	}
	if opening > 0 {
		fact += fmt.Sprintf(" Events open the way to %d more.", opening)
	}
	if void >= level/100 {
		fact += " Free ground of " + q.area(void) + " is taken for the void outside the level, and left out."
	}
	r.Facts = append(r.Facts, fact)
	// Where most ground has no tiles, the game draws it by other means.
	if blank, at := q.Unpainted(); blank >= 0.05*reached && blank <= reached/2 {
		r.Facts = append(r.Facts, fmt.Sprintf("One can walk on %s with no ground painted, as at %s. If that is outside the level, a wall is missing.", q.area(blank), q.place(at)))
	}
}

func (q *inquiry) largestBody(r *report.Review) error {
	severance, err := q.Severance()
	if err != nil {
		return err
	}
	everywhere, places, pockets := severance.Bottlenecks()
	if everywhere == nil {
		return nil
	}
	r.Bottleneck, r.LargestRadius = new(q.gapOf(severance.Gap(*everywhere))), report.Floor(everywhere.Fits(), 2)
	var aside []string
	if pockets {
		aside = append(aside, "small pockets")
	}
	if slices.ContainsFunc(q.Pieces, func(p *survey.Piece) bool {
		return p.CutOff() && !slices.ContainsFunc(q.Footholds(), func(start geom.Vec) bool { return q.Bare.Reachable(start, p.Inside) })
	}) {
		aside = append(aside, "walled-off ground")
	}
	fact := "The largest body that gets everywhere"
	if len(aside) > 0 {
		fact += ", " + report.List(aside) + " aside,"
	}
	fact += fmt.Sprintf(" has radius %s: the gap at %s is %s wide.", report.Number(r.LargestRadius, 2), q.Report.Place(r.Bottleneck.At), report.Number(r.Bottleneck.Width, 3))
	if places != nil && report.Floor(places.Fits(), 2) > r.LargestRadius {
		fact += " For the named places alone, it is " + report.Number(report.Floor(places.Fits(), 2), 2) + "."
	}
	r.AddFact(*r.Bottleneck, fact)
	return nil
}

var warpName = regexp.MustCompile(`(?i)teleport|warp|portal`)

// hints name the flags without which a review may mislead.
func (q *inquiry) hints(r *report.Review) (hints []string) {
	editor := q.Scenario.Editor
	if editor == nil {
		return nil
	}
	warps := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return !warpName.MatchString(p.Name + " " + p.Object.Class) })
	if i := slices.IndexFunc(warps, func(p *survey.Place) bool { return p.Piece != nil && p.Piece.CutOff() }); i >= 0 && len(warps) > 1 {
		selector, from := scenario.Selector{Name: []string{"*" + warpName.FindString(warps[i].Name) + "*"}}, warps[i].Name
		if class := warps[i].Object.Class; warpName.MatchString(class) {
			selector, from = scenario.Selector{Class: []string{class}}, class
		}
		hint := "Objects such as " + report.Quote(warps[i].Name) + " lie on cut-off ground."
		if len(q.Scenario.Links) == 0 {
			hint = fmt.Sprintf("Objects such as %s were not taken as ways. If they move the player within the level, add --link %q.", report.Quote(warps[i].Name), selector)
		}
		hints = append(hints, fmt.Sprintf("%s If the player comes in by them, start there, as with --from %q.", hint, from))
	}
	home := editor.Locate(q.Starts[0].At).Level
	if editor.Format == scenario.LDtk && slices.ContainsFunc(q.found, func(f report.Finding) bool {
		return f.Kind == report.CutOffGround && f.Area > r.ReachedArea/4 && f.Level != home
	}) {
		hints = append(hints, "All the project's levels are taken as one ground. If they are played apart, review one at a time with --level.")
	}
	if q.Space.Radius() == 0 && r.Bottleneck != nil {
		hints = append(hints, "The agent has no body, and slips through any gap. Give it one with --radius.")
	}
	return hints
}

func (q *inquiry) verdict(r *report.Review) string {
	grave := slices.DeleteFunc(slices.Clone(q.found), func(f report.Finding) bool { return f.Grade != report.Grave })
	body := "An agent with no body"
	if radius := q.Space.Radius(); radius > 0 {
		body = "An agent of radius " + report.Number(radius, 4)
	}
	ground := share(r.ReachedArea, r.Area) + " of the ground"
	if r.ReachedPieces == r.Pieces {
		ground = "all the ground"
	}
	if q.cramped {
		ground += " that has room for it"
		if r.Places > 0 {
			ground += ","
		}
	}
	switch {
	case r.Places == 0:
	case r.ReachedPlaces == r.Places:
		ground += " and every named place"
	default:
		ground += fmt.Sprintf(" and %d of %s", r.ReachedPlaces, report.Count(r.Places, "named place"))
	}
	switch reach := body + " reaches " + ground + "."; {
	case slices.ContainsFunc(q.found, func(f report.Finding) bool { return f.Kind == report.NothingSolid }):
		return "Nothing is solid, so there is little to review. " + reach
	case len(grave) > 0:
		return "Needs mending: " + report.Tally(grave) + ". " + reach
	case q.Report.Graded(report.Minor) > 0:
		return "Nothing grave. " + reach
	default:
		return "Sound. " + reach
	}
}
