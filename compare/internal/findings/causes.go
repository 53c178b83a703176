package findings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
)

// traceCauses has each finding point to its first cause, which is then as grave as any of them and tells of them all.
func (q *inquiry) traceCauses() {
	all := q.Report.Findings
	byKey := map[int]*report.Finding{}
	for i := range all {
		byKey[all[i].Key] = &all[i]
	}
	q.joinByWays(byKey)
	places, areas := map[int][]string{}, map[int]float64{}
	for i := range all {
		f, untold := &all[i], false
		if f.Because == 0 {
			continue
		}
		cause := f
		for ; cause.Because != 0; cause = byKey[cause.Because] {
			untold = untold || q.untold[cause.Key]
		}
		if f.Grade == report.Grave {
			cause.Grade = report.Grave
		}
		if f.Because, q.untold[f.Key] = cause.Key, untold; untold && f.Kind == report.CutOffGround {
			areas[cause.Key] += f.Area
		} else if untold && f.Kind == report.UnreachablePlace {
			places[cause.Key] = append(places[cause.Key], f.Name)
		}
	}
	for i := range all {
		var more []string
		if area := areas[all[i].Key]; area > 0 {
			more = append(more, q.area(area)+" of other ground")
		}
		if names := places[all[i].Key]; len(names) > 0 {
			more = append(more, listed(names, "place"))
		}
		if len(more) > 0 {
			all[i].Text += " Also out of reach for that: " + strings.Join(more, "; ") + "."
		}
	}
}

// joinByWays finds the cut-off ground to which a link or a stair leads from other such ground. Where
// something is seen to shut the way, that is the cause; else the first of them stands for all.
func (q *inquiry) joinByWays(byKey map[int]*report.Finding) {
	pieces := slices.SortedFunc(maps.Keys(q.keyOf), func(a, b *survey.Piece) int {
		telling := func(p *survey.Piece) int {
			switch f := byKey[q.keyOf[p]]; {
			case f.Because != 0:
				return 0
			case f.Culprit != nil:
				return 1
			case f.Across != nil:
				return 2
			}
			return 3
		}
		return cmp.Or(telling(a)-telling(b), q.keyOf[a]-q.keyOf[b])
	})
	settled := map[*survey.Piece]bool{}
	for _, piece := range pieces {
		if settled[piece] {
			continue
		}
		settled[piece] = true
		for _, beyond := range piece.Beyond() {
			if key := q.keyOf[beyond]; key != 0 && !settled[beyond] && byKey[key].Because == 0 {
				byKey[key].Because, settled[beyond], q.untold[key] = q.keyOf[piece], true, true
			}
		}
	}
}

// listed gives the first few names, each once with its count.
func listed(all []string, noun string) string {
	const most = 4
	var order []string
	counts := map[string]int{}
	for _, name := range all {
		if counts[name]++; counts[name] == 1 {
			order = append(order, name)
		}
	}
	var words []string
	left := len(all)
	for _, name := range order[:min(len(order), most)] {
		word := report.Quote(name)
		if left -= counts[name]; counts[name] > 1 {
			word = fmt.Sprint(counts[name], " × ", word)
		}
		words = append(words, word)
	}
	if left > 0 {
		words = append(words, report.Count(left, "other "+noun))
	}
	return report.List(words)
}
