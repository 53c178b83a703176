package collider

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A source is a space as its [site.Source] and [site.Items], whose methods users are not to see.
type source struct{ space *Space }

func contentsOf(s *site.Site) *contents {
	if s == nil {
		return &contents{}
	}
	return &s.Source.(source).space.ground.contents
}

func (s source) SheetOf(deck ID) int32 { return s.space.ground.sheetOf(deck) }

func (s source) DeckOf(sheet int32) ID { return s.space.ground.deckOf(sheet) }

func (s source) AppendSheetsNear(dst []int32, box geom.Rect) []int32 {
	first := len(dst)
	dst = append(dst, 0)
	s.space.ground.trees[deckRole].search(box, func(it *item) bool {
		dst = append(dst, s.SheetOf(it.id))
		return true
	})
	slices.Sort(dst[first:])
	return dst
}

func (s source) NearsASeam(line geom.Segment) bool {
	g := s.space.ground
	reach := seamSlack(g.frame) + blur
	return !g.trees[deckRole].search(g.frame.RectOut(geom.BoundsOf(line.A, line.B).Grow(2*reach)), func(it *item) bool {
		return !slices.ContainsFunc(it.deck.seams, func(seam geom.Segment) bool {
			j, along := joint{Segment: seam}, joint{Segment: line}
			isBeside := func(a, b float64) bool { return min(a, b) > reach || max(a, b) < -reach }
			return !isBeside(j.across(line.A), j.across(line.B)) && !isBeside(along.across(seam.A), along.across(seam.B))
		})
	})
}

func (s source) Approaches(dst []mesh.Stretch, collider ID) []mesh.Stretch {
	return s.space.approaches(dst, collider)
}

func (s source) Strokes(collider ID) []contour.Stroke {
	if it := s.space.snapshot.item(collider, colliderRole); it != nil {
		return it.figure.Strokes
	}
	return nil
}

func (s source) AppendLink(dst []site.Link[ID], id ID) []site.Link[ID] {
	it := s.space.snapshot.item(id, linkRole)
	if it == nil {
		return dst
	}
	var from, to footing
	entries, exits := s.space.On(it.link.FromDeck).footing(&from, it.link.From), s.space.On(it.link.ToDeck).footing(&to, it.link.To)
	for _, entry := range entries {
		for _, exit := range exits {
			link := site.Link[ID]{
				ID: it.id, Kind: string(it.link.Kind), Price: it.link.Price(),
				From: it.link.From, To: it.link.To, Entry: entry, Exit: exit,
			}
			if dst = append(dst, link); !it.link.OneWay {
				link.From, link.To, link.Entry, link.Exit = link.To, link.From, exit, entry
				dst = append(dst, link)
			}
		}
	}
	return dst
}

func (s source) ChangedLinks(since *site.Site) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for now, before := range s.space.ground.differences(contentsOf(since), linkRole) {
			kept := now != nil && before != nil && now.id == before.id
			if kept && *now.link == *before.link {
				continue
			}
			if before != nil && !kept && !yield(before.id) || now != nil && !yield(now.id) {
				return
			}
		}
	}
}

func (s source) LinkEnds() iter.Seq2[int32, int32] {
	return func(yield func(int32, int32) bool) {
		var links []site.Link[ID]
		for id := range s.ChangedLinks(nil) {
			links = s.AppendLink(links[:0], id)
			for _, link := range links {
				if !yield(link.Entry.Face, link.Exit.Face) {
					return
				}
			}
		}
	}
}

func (s source) Repriced(since *site.Site) iter.Seq2[int32, lattice.Box] {
	return func(yield func(int32, lattice.Box) bool) {
		g, earlier := s.space.ground, contentsOf(since)
		for now := range g.differences(earlier, regionRole) {
			if now == nil || earlier.labelUses.Get(now.label).count == 0 || *earlier.terrains.At(now.label) == now.terrain() {
				continue
			}
			if !yield(now.label, lattice.Around(g.frame.RectIn(now.bounds).Grow(contour.Reach(0, skinAt(maxDepth))))) {
				return
			}
		}
	}
}

func (s source) RegionKinds() []site.Terrain { return s.space.cheapest }

func (s source) AppendRegionCover(dst []geom.Rect) []geom.Rect {
	return s.space.ground.trees[regionRole].appendCover(dst)
}

func (s source) LinkKinds() []site.Terrain { return s.space.ground.trees[linkRole].kinds() }
