package pictures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/simulate"
	"github.com/gridless/gridless/internal/picture"
	"github.com/gridless/gridless/scenario"
)

// With more groups than this, their starts and goals would hide the tracks.
const mostGroupsMarked = 6

// commonMover is how the world is drawn for all groups at once: open where any passes, and kept off where all keep off alike.
func (a artist) commonMover() (common collider.Mover) {
	groups := a.Scenario.Groups
	if len(groups) == 0 {
		return a.Bare.Mover()
	}
	first := planners.MoverOf(groups[0])
	common.KeepsOff, common.KeepsTo = first.KeepsOff, first.KeepsTo
	for _, g := range groups {
		mover := planners.MoverOf(g)
		common.Passes = append(common.Passes, mover.Passes...)
		if !slices.Equal(mover.KeepsOff, first.KeepsOff) || !slices.Equal(mover.KeepsTo, first.KeepsTo) {
			common.KeepsOff, common.KeepsTo = nil, nil
		}
	}
	return common
}

// orders says what sets a group apart from a plain throng.
func orders(g scenario.Group) (words []string) {
	if g.Target != "" {
		words = append(words, "up to "+report.Quote(g.Target))
	}
	if g.Formation != nil {
		words = append(words, "in "+cmp.Or(g.Formation.Shape, "their own")+" formation")
	}
	if g.Priority != 0 {
		words = append(words, fmt.Sprint("with priority ", g.Priority))
	}
	mover := planners.MoverOf(g)
	for i, kinds := range [][]collider.Kind{mover.Passes, mover.KeepsOff, mover.KeepsTo} {
		var names []string
		for _, kind := range kinds {
			names = append(names, report.Quote(string(kind)))
		}
		if len(names) > 0 {
			words = append(words, []string{"passing ", "keeping off ", "keeping to "}[i]+report.List(names))
		}
	}
	return words
}

func haveOrders(groups []scenario.Group) bool {
	return len(groups) <= mostGroupsMarked && slices.ContainsFunc(groups, func(g scenario.Group) bool { return len(orders(g)) > 0 })
}

func groupName(g scenario.Group, index int) string {
	return cmp.Or(g.Name, fmt.Sprint("group ", index+1))
}

func (a artist) groupNotes() (notes []picture.Note) {
	i := slices.IndexFunc(a.Simulations, func(s measure.Simulation) bool { return s.Run != nil })
	groups := a.Simulations[i].Groups
	if !haveOrders(groups) {
		return nil
	}
	for i, g := range groups {
		words := append([]string{report.Count(g.Count, "agent") + " of radius " + report.Number(g.Radius, 3)}, orders(g)...)
		notes = append(notes, picture.Note{Text: groupName(g, i) + ": " + strings.Join(words, ", ") + "."})
	}
	return notes
}

// groupEnds names the groups where notes tell them apart.
func (a artist) groupEnds(sim measure.Simulation) (ends []picture.Trip) {
	if len(sim.Groups) > mostGroupsMarked {
		return nil
	}
	for i, g := range sim.Groups {
		end := picture.Trip{From: g.From, To: g.To}
		if haveOrders(sim.Groups) {
			end.Name = groupName(g, i)
			end.Target, _ = a.World.ID(g.Target)
		}
		ends = append(ends, end)
	}
	return ends
}

// kindLabels names the colliders and the ground that the groups' orders speak of, while they are few.
func (a artist) kindLabels() (labels []picture.Label) {
	var kinds []collider.Kind
	for _, g := range a.Scenario.Groups {
		mover := planners.MoverOf(g)
		kinds = slices.Concat(kinds, mover.Passes, mover.KeepsOff, mover.KeepsTo)
	}
	for _, c := range a.Scenario.Colliders {
		if slices.Contains(kinds, c.Kind) && len(labels) <= mostLabels {
			labels = append(labels, picture.Label{At: c.Shape.Centroid(), Text: string(c.Kind)})
		}
	}
	for _, region := range a.Scenario.Regions {
		if slices.Contains(kinds, region.Kind) && len(labels) <= mostLabels {
			labels = append(labels, picture.Label{At: a.regionPlace(region.Region), Text: string(region.Kind)})
		}
	}
	if len(labels) > mostLabels {
		return nil
	}
	return labels
}

func bodyAt(track simulate.Track, tick int, g scenario.Group, style picture.Style) picture.Body {
	body := picture.Body{At: track.Points[tick], Radius: g.Radius, Style: style}
	if tick < len(track.Decks) {
		body.Deck = track.Decks[tick]
	}
	if tick < len(track.Facings) {
		body.Facing = track.Facings[tick]
	}
	return body
}
