package links

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Kind sums up the links of one kind, blocked or not, so that a heuristic can
// pass them all over at once. It measures in lattice units.
type Kind struct {
	Name collider.Kind
	Hops []Hop
	// LeastRate is the least price for a unit of the distance that one of them covers.
	LeastRate, Longest, Dearest float64
}

// A Hop is one direction of a link.
type Hop struct {
	From, To      geom.Vec
	Length, Price float64
}

// Kinds returns, for reading only, the links by kind. The first call after links have changed lists them.
func (t *Table) Kinds() []Kind { return t.kinds.get(t.listKinds) }

func (t *Table) listKinds() (kinds []Kind) {
	frame := t.site.Frame
	for _, link := range t.space.Snapshot().Links() {
		i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == link.Kind })
		if i < 0 {
			i, kinds = len(kinds), append(kinds, Kind{Name: link.Kind, LeastRate: math.Inf(1)})
		}
		k, hop := &kinds[i], Hop{frame.In(link.From), frame.In(link.To), link.From.Dist(link.To) / frame.Step, link.Price() / frame.Step}
		if k.Hops = append(k.Hops, hop); !link.OneWay {
			k.Hops = append(k.Hops, Hop{hop.To, hop.From, hop.Length, hop.Price})
		}
		if k.Longest, k.Dearest = max(k.Longest, hop.Length), max(k.Dearest, hop.Price); hop.Length > 0 {
			k.LeastRate = min(k.LeastRate, hop.Price/hop.Length)
		}
	}
	return kinds
}
