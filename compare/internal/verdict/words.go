package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/internal/design"
)

// Word gives a review its verdict, once all findings and changes are known.
func Word(s *report.Scenario) {
	r := s.Review
	if r == nil {
		return
	}
	grave := slices.DeleteFunc(s.Causes(), func(f report.Finding) bool { return f.Grade != report.Grave })
	switch {
	case r.Reach == "":
		r.Verdict = "No ground is walkable. Check the radius, and what counts as solid."
	case slices.ContainsFunc(s.Findings, func(f report.Finding) bool { return f.Kind == report.NothingSolid }) && len(grave) == 0:
		r.Verdict = "Nothing is solid, so there is little to review."
	case len(grave) > 0 && r.InDoubt:
		r.Verdict = "Needs mending, if the guess at how the game works is right: " + report.Tally(grave) + "."
	case len(grave) > 0:
		r.Verdict = "Needs mending: " + report.Tally(grave) + "."
	case r.InDoubt:
		r.Verdict = "In doubt: nothing grave was found, but more may be solid than was taken."
	case s.Graded(report.Minor) > 0:
		r.Verdict = "Nothing grave."
	default:
		r.Verdict = "Sound."
	}
	if accepted := len(slices.DeleteFunc(slices.Clone(s.Accepted), func(f report.Finding) bool { return f.Because != 0 })); accepted > 0 {
		r.Verdict += " " + report.Count(accepted, "finding") + " accepted."
	}
	if r.Verdict = strings.TrimSpace(r.Verdict + " " + r.Reach); s.Need() != report.GotWorse {
		return
	}
	worse := report.Tally(slices.DeleteFunc(s.Causes(), func(f report.Finding) bool { return !f.Worse }))
	r.Verdict = "Worse than the baseline: " + cmp.Or(worse, "see the trips") + ". " + r.Verdict
}

// Game sums up a game whose maps have their verdicts.
func Game(game *survey.Game, maps []*report.Scenario) *report.Game {
	told := design.Of(game.Levels[0].Scenario).Game
	g := &report.Game{Name: told.Name, File: told.File, Maps: maps, Ways: []report.Way{}}
	for _, way := range game.Ways {
		if way.Place == nil {
			continue
		}
		from, to := way.From.Level.Name, way.To.Level.Name
		i := slices.IndexFunc(g.Ways, func(w report.Way) bool { return w.From == from && w.To == to })
		if i < 0 {
			i, g.Ways = len(g.Ways), append(g.Ways, report.Way{From: from, To: to})
		}
		g.Ways[i].Open = g.Ways[i].Open || way.Taken
	}
	needs := map[report.Need]int{}
	var grave []report.Finding
	for _, s := range maps {
		needs[s.Need()]++
		grave = append(grave, slices.DeleteFunc(s.Causes(), func(f report.Finding) bool { return f.Grade != report.Grave })...)
	}
	count := func(holds func(*report.Scenario) bool) string {
		return fmt.Sprint(len(slices.DeleteFunc(slices.Clone(maps), func(s *report.Scenario) bool { return !holds(s) })), " of ", report.Count(len(maps), "map"))
	}
	inDoubt := func(s *report.Scenario) bool { return s.Review.InDoubt }
	var sentences []string
	if needs[report.GotWorse] > 0 {
		sentences = append(sentences, "Worse than the baseline in "+count(func(s *report.Scenario) bool { return s.Need() == report.GotWorse })+".")
	}
	if len(grave) > 0 {
		sentences = append(sentences, "Needs mending in "+count(func(s *report.Scenario) bool { return s.Graded(report.Grave) > 0 })+": "+report.Tally(grave)+".")
	}
	if slices.ContainsFunc(maps, inDoubt) {
		sentences = append(sentences, "In doubt: in "+count(inDoubt)+", more may be solid than was taken.")
	}
	if len(sentences) == 0 {
		sentences = []string{map[bool]string{true: "Sound.", false: "Nothing grave."}[needs[report.Sound] == len(maps)]}
	}
	reach := "No warp joins the maps, so each is reviewed from its own start."
	if game.First != nil {
		lost := 0
		for _, level := range game.Levels {
			if level.Orphan {
				lost += 1 + len(level.Behind)
			}
		}
		g.Start = game.First.Name
		reach = fmt.Sprintf("From %s one gets to %d of %s.", report.Quote(g.Start), len(maps)-lost, report.Count(len(maps), "map"))
	}
	g.Verdict = strings.Join(append(sentences, reach), " ")
	return g
}
