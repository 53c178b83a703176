package findings

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// review sums a level up, once the findings of its sheets are known.
func review(ctx context.Context, sheets []*inquiry) error {
	q, known := sheets[0], design.Of(sheets[0].Level.Scenario)
	r := &report.Review{
		Starts: []report.Start{}, Facts: []string{}, Walks: []report.Walk{}, Taken: known.Taken,
		GapOf: map[string]report.Gap{}, DeckOf: map[string]string{},
	}
	if q.Report.Review = r; !q.Level.Begun() {
		return nil
	}
	for _, sheet := range sheets {
		if r.StartsFrom == "" || r.StartsFrom == string(survey.Arrivals) {
			r.StartsFrom = cmp.Or(string(sheet.Rule), r.StartsFrom)
		}
		if err := cmp.Or(sheet.sumUp(ctx, r), sheet.walks(ctx, r)); err != nil {
			return err
		}
		q.cramped = q.cramped || sheet.cramped
	}
	r.Area, r.ReachedArea = report.Round(r.Area, 6), report.Round(r.ReachedArea, 6)
	for _, doubt := range known.Doubts {
		if doubt.Unread != "" {
			r.Doubts, r.InDoubt = append(r.Doubts, fmt.Sprintf("%s may block one way only, which can't be read; they are taken as open.", doubt.What)), r.InDoubt || !known.Told
		} else if q.Level.Walked(doubt) {
			r.Doubts, r.InDoubt = append(r.Doubts, fmt.Sprintf("One walks through %s (selector %s).", doubt.What, doubt.Selector)), r.InDoubt || !known.Told
		}
	}
	if r.InDoubt && known.Game == nil {
		r.Hints = append(r.Hints, "To settle what is solid, once for the whole game, run compare with --init.")
	} else if r.InDoubt {
		r.Hints = append(r.Hints, fmt.Sprintf(`To settle a doubt, add its selector to "solid" or to "ignore" in %s.`, known.Game.File))
	}
	q.hints(r)
	r.Reach = q.reach(r)
	return nil
}

// say adds a fact about the sheet, and returns its text.
func (q *inquiry) say(r *report.Review, fact string) string {
	if title := q.Title(); title != "" {
		fact = report.Quote(title) + ": " + fact
	}
	if q.IsStorey() {
		r.Facts, r.DeckOf[fact] = append(r.Facts, fact), q.Deck
	}
	return fact
}

// sumUp adds one sheet to a review.
func (q *inquiry) sumUp(ctx context.Context, r *report.Review) error {
	for _, start := range q.Starts {
		r.Starts = append(r.Starts, report.Start{Name: start.Name, At: report.PointOf(start.At), Deck: q.Deck})
	}
	for _, place := range q.Places {
		if place.Matters && !place.Parked {
			if r.Places++; place.Reached || place.Opens || q.IsStart(place) {
				r.ReachedPlaces++
			}
		}
	}
	if len(q.Starts) > 0 {
		q.say(r, q.startsFact())
	}
	if q.countGround(r); len(q.Starts) == 0 || !q.IsStorey() {
		return nil
	}
	if walled := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return !p.Matters || !p.Buried || !p.Reached }); len(walled) > 0 {
		q.say(r, "What lies in an obstacle counts as reached if one can walk up to it: "+names(walled)+".")
	}
	if parked := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return !p.Matters || !p.Parked }); len(parked) > 0 {
		q.say(r, "What looks like the game's logic, parked in a wall or outside the level, is left out: "+names(parked)+".")
	}
	if err := q.largestBody(r); err != nil {
		return err
	}
	chokepoints, err := q.Chokepoints(ctx)
	var busiest report.Gap
	for _, c := range chokepoints {
		gap := q.gapOf(c.Gap)
		gap.Traffic = report.Round(100*c.Share, 3)
		if r.Chokepoints = append(r.Chokepoints, gap); gap.Traffic > busiest.Traffic {
			busiest = gap
		}
	}
	if c := busiest; len(chokepoints) > 0 {
		r.GapOf[q.say(r, fmt.Sprintf("The busiest chokepoint, at %s, is %s wide, and takes %.0f%% of the trips between random points.", q.Report.Place(c.At), report.Number(c.Width, 3), c.Traffic))] = c
	}
	return err
}

func (q *inquiry) gapOf(gap survey.Gap) report.Gap {
	found := report.Gap{At: report.PointOf(gap.Center), Deck: q.Deck, Width: gap.Len(), Across: *acrossOf(gap)}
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
	home := first
	if more := len(q.Starts) - 1; more > 0 {
		first += " and " + report.Count(more, "other start")
	}
	if q.Rule == survey.Arrivals {
		return "One comes in at " + q.place(q.Starts[0].At) + ", " + waysIn(q.Starts) + "."
	} else if q.Rule == survey.Spawns && q.Level.Game.First == q.Level {
		return "The game starts from " + home + "."
	}
	return "The review starts from " + first + map[survey.Rule]string{
		survey.Asked:   ", as --from says.",
		survey.Trips:   ", where the file's own trips and groups begin.",
		survey.Spawns:  ", taken for the player's spawn by name or class. Choose another with --from.",
		survey.Largest: ", on the largest piece of the level's ground, as no spawn was found. Choose another with --from.",
	}[q.Rule]
}

func (q *inquiry) countGround(r *report.Review) {
	void, opening, pieces, reachedPieces := 0.0, 0, 0, 0
	for _, piece := range q.Pieces {
		switch {
		case piece.Reached:
			reachedPieces++
			pieces++
		case piece.Void:
			void += piece.Area
		case !piece.Sliver:
			if pieces++; piece.Opens {
				opening++
			}
		}
	}
	level, reached := q.Areas()
	r.Area, r.ReachedArea, r.Pieces, r.ReachedPieces = r.Area+level, r.ReachedArea+reached, r.Pieces+pieces, r.ReachedPieces+reachedPieces
	fact := "The ground, " + q.area(level) + ", is all one piece."
	if pieces > 1 {
		fact = fmt.Sprintf("The ground, %s, is in %d pieces. Of these %d can be reached, with %s of the area.", q.area(level), pieces, reachedPieces, share(reached, level))
	}
	if opening > 0 {
		fact += fmt.Sprintf(" Events open the way to %d more.", opening)
	}
	if void >= level/100 {
		fact += " Free ground of " + q.area(void) + " is taken for the void outside the level, and left out."
	}
	q.say(r, fact)
	// Where most ground has no tiles, the game draws it by other means.
	if blank, at := q.Unpainted(); blank > 0.05*reached && blank <= reached/2 {
		q.say(r, fmt.Sprintf("One can walk on %s with no ground painted, as at %s. If that is outside the level, a wall is missing.", q.area(blank), q.place(at)))
	}
}

var warpName = regexp.MustCompile(`(?i)teleport|warp|portal|transition`)

// hints name the flags without which a review may mislead.
func (q *inquiry) hints(r *report.Review) {
	editor := q.Scenario.Editor
	if editor == nil || len(q.Starts) == 0 {
		return
	}
	var hints []string
	warps := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return !warpName.MatchString(p.Name + " " + p.Object.Class) })
	if i := slices.IndexFunc(warps, func(p *survey.Place) bool { return p.Piece != nil && p.Piece.CutOff() }); i >= 0 && len(warps) > 1 && design.Of(q.Scenario).Game == nil {
		selector, from := scenario.Selector{Name: []string{"*" + warpName.FindString(warps[i].Name) + "*"}}, warps[i].Name
		if class := warps[i].Object.Class; warpName.MatchString(class) {
			selector, from = scenario.Selector{Class: []string{class}}, class
		}
		hint := "Objects such as " + report.Quote(warps[i].Name) + " lie on cut-off ground."
		if len(q.Scenario.Links) == 0 {
			r.InDoubt = true
			hint = fmt.Sprintf("Objects such as %s were not taken as ways. If they move the player within the level, add --link %q.", report.Quote(warps[i].Name), selector)
		}
		hints = append(hints, fmt.Sprintf("%s If the player comes in by them, start there, as with --from %q.", hint, from))
	}
	home := editor.Locate(q.Starts[0].At).Level
	if editor.Format == scenario.LDtk && design.Of(q.Scenario).Game == nil && slices.ContainsFunc(q.found, func(f report.Finding) bool {
		return f.Kind == report.CutOffGround && f.Area > r.ReachedArea/4 && f.Level != home
	}) {
		hints = append(hints, "All the project's levels are taken as one ground. If they are played apart, run compare with --init, which makes a map of each.")
	}
	if q.Space.Radius() == 0 && r.Bottleneck != nil {
		hints = append(hints, "The agent has no body, and slips through any gap. Give it one with --radius.")
	}
	r.Hints = append(r.Hints, hints...)
}

// reach says how much of the level can be reached.
func (q *inquiry) reach(r *report.Review) string {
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
	return body + " reaches " + ground + "."
}

// waysIn says how one comes to some starts, each of which is the end of a way.
func waysIn(starts []survey.Start) string {
	text := starts[0].Name
	if by := starts[0].By; by.Place == nil {
		text = "from " + report.Quote(by.From.Title())
	}
	if len(starts) > 1 {
		text += ", and by " + report.Count(len(starts)-1, "other way")
	}
	return text
}
