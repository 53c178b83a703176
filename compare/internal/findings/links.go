package findings

import (
	"fmt"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func linkName(link scenario.Link) string {
	if link.Name == "" {
		return "link"
	}
	return "link " + report.Quote(link.Name)
}

// oneWayLinks finds the links that one can take from a start, never to get back to their entrance.
func (q *inquiry) oneWayLinks() {
	for _, link := range q.Scenario.Links {
		from, to := q.PieceAt(link.From), q.PieceAt(link.To)
		if !link.OneWay || from == nil || to == nil || !from.Reached || slices.Contains(to.Beyond(), from) {
			continue
		}
		beyond := 0.0
		for _, piece := range q.Pieces {
			if piece.Reached && q.Space.Reachable(link.To, piece.Inside) {
				beyond += piece.Area
			}
		}
		text := fmt.Sprintf("The one-way %s from %s to %s leaves no way back: whoever takes it is kept to %s.", linkName(link), q.place(link.From), q.place(link.To), q.area(beyond))
		finding := q.add(report.NoWayBack, report.Grave, link.From, text)
		finding.Name, finding.Area, finding.Extent = link.Name, report.Round(beyond, 6), report.PointsOf([]geom.Vec{link.From, link.To})
	}
}

// blockedLinks finds the links that are out of use, since the mover can't stand on an end.
func (q *inquiry) blockedLinks() {
	for _, link := range q.Scenario.Links {
		for _, end := range []geom.Vec{link.From, link.To} {
			if !q.Space.Walkable(end) {
				text := fmt.Sprintf("The %s from %s to %s can't be taken: its end at %s is %s.", linkName(link), q.place(link.From), q.place(link.To), q.place(end), q.whatBlocks(end, q.Space, q.Bare))
				q.add(report.BlockedLink, report.Minor, end, text).Name = link.Name
				break
			}
		}
	}
}

// badWays finds the sheet's warps that lead nowhere, and the ways to other sheets from which one can't come back.
func (q *inquiry) badWays() {
	for _, lost := range q.Level.Nowhere {
		if lost.Sheet == q.Survey {
			text := fmt.Sprintf("The warp %s at %s leads nowhere: %s.", report.Quote(lost.Place.Name), q.place(lost.Place.At), lost.Problem)
			finding := q.add(report.WarpToNowhere, graveIf(!lost.Unsure), lost.Place.At, text)
			finding.Name, finding.Object = lost.Place.Name, objectOf(lost.Place.Object)
		}
	}
	ways, told := q.Level.Game.Ways, map[*survey.Piece]bool{}
	for _, way := range ways {
		if way.From != q.Survey || !way.Taken || told[way.Landing()] || q.Level.Orphan {
			continue
		}
		beyond := way.Landing().Beyond()
		if slices.ContainsFunc(way.Stands, func(stand geom.Vec) bool { return slices.Contains(beyond, q.PieceAt(stand)) }) {
			continue
		}
		told[way.Landing()] = true
		if way.Place == nil {
			text := fmt.Sprintf("The way from %s to %s on %s leaves no way back.", q.place(way.Stands[0]), q.place(way.Arrival), report.Quote(way.To.Title()))
			q.add(report.NoWayBack, report.Grave, way.Stands[0], text).Name = way.Name
			continue
		}
		// A game may well go on from level to level. It is a fault if a way back was built, and can't be got to.
		back := slices.IndexFunc(ways, func(other *survey.Way) bool { return other.From.Level == way.To.Level && other.To.Level == q.Level })
		text := fmt.Sprintf("The %s at %s leaves no way back.", way.Place.Name, q.place(way.Place.At))
		if back >= 0 && !ways[back].Taken {
			continue // That map tells of a warp which is out of reach.
		} else if back >= 0 {
			text += " That map has a warp to this one, but no way leads from the entry to it and on to here."
		}
		finding := q.add(report.NoWayBack, graveIf(back >= 0), way.Place.At, text)
		finding.Name, finding.Object = way.Place.Name, objectOf(way.Place.Object)
	}
}

// orphan speaks of a map that the game's start does not lead to. If a warp to it is out of reach, the fault is told where that is.
func (q *inquiry) orphan() {
	level := q.Level
	if !level.Orphan {
		return
	}
	text := "No warp leads to this map from any that can be reached."
	if level.Shut != nil {
		text = fmt.Sprintf("The warp that leads to this map can't be reached in %s.", report.Quote(level.Shut.From.Level.Name))
	}
	var behind []string
	for _, other := range level.Behind {
		behind = append(behind, other.Name)
	}
	if len(behind) > 0 {
		text += " So nothing leads to " + listed(behind, "map") + " either."
	}
	*q.keys++
	q.found = append(q.found, report.Finding{Key: *q.keys, Kind: report.UnreachableMap, Grade: graveIf(level.Shut == nil), Name: level.Name, Text: text + " It is reviewed as if one came in."})
}
