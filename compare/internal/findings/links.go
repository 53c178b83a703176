package findings

import (
	"fmt"

	"github.com/gridless/gridless/compare/internal/report"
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
		if !link.OneWay || from == nil || to == nil || !from.Reached || q.Space.Reachable(link.To, link.From) {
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
