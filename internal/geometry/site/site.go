// Package site is the inside of a collider.Space: what the navmesh needs of
// one, without its being promised to users.
package site

import (
	"sync"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Site is a mesh with its terrain and links. ID is the world's handle type.
type Site[ID comparable] struct {
	*mesh.Mesh
	// Terrains is indexed by a face's region. Unused entries have no cost.
	Terrains []Terrain
	// Links holds each direction of each link that has both ends on free ground.
	Links []Link[ID]
	// Kinds lists, once each, the kinds of the terrains and the links.
	Kinds []string
	// Approaches replaces dst with the stretches of wall that touch a collider.
	Approaches func(dst []mesh.Stretch, collider ID) []mesh.Stretch

	once sync.Once
	// number and reach cover only the islands that links touch; reach has a bit for each.
	number map[int32]int
	reach  [][]uint64
}

// Terrain is the kind of a region and the cost of a unit of length in it.
type Terrain struct {
	Kind string
	Cost float64
}

// A Link leads one way. From, To and Price are in world units.
type Link[ID comparable] struct {
	ID          ID
	Kind        string
	From, To    geom.Vec
	Entry, Exit mesh.Spot
	Price       float64
}

// A Holder, embedded in a public type, lets Of and nothing else reach its Site.
type Holder[ID comparable] struct{ site *Site[ID] }

// Hold wraps a site.
func Hold[ID comparable](s *Site[ID]) Holder[ID] { return Holder[ID]{s} }

func (h Holder[ID]) held() *Site[ID] { return h.site }

// Of returns the site of whatever embeds a Holder.
func Of[ID comparable](holder interface{ held() *Site[ID] }) *Site[ID] { return holder.held() }

// Reaches reports, in constant time, whether links lead from one island to another.
func (s *Site[ID]) Reaches(from, to int32) bool {
	if from == to || len(s.Links) == 0 {
		return from == to
	}
	s.once.Do(s.closeLinks)
	a, leaves := s.number[from]
	b, arrives := s.number[to]
	return leaves && arrives && s.reach[a][b/64]>>(b%64)&1 != 0
}

func (s *Site[ID]) closeLinks() {
	s.number = map[int32]int{}
	var onward [][]int
	numberOf := func(spot mesh.Spot) int {
		island := s.Island(spot.Face)
		if _, known := s.number[island]; !known {
			s.number[island], onward = len(onward), append(onward, nil)
		}
		return s.number[island]
	}
	for _, link := range s.Links {
		if from, to := numberOf(link.Entry), numberOf(link.Exit); from != to {
			onward[from] = append(onward[from], to)
		}
	}
	s.reach = make([][]uint64, len(onward))
	var queue []int
	for from := range onward {
		reach := make([]uint64, len(onward)/64+1)
		for queue = append(queue[:0], from); len(queue) > 0; {
			at := queue[len(queue)-1]
			queue = queue[:len(queue)-1]
			if s.reach[at] != nil {
				for i, word := range s.reach[at] {
					reach[i] |= word
				}
				continue
			}
			for _, to := range onward[at] {
				if reach[to/64]>>(to%64)&1 == 0 {
					reach[to/64] |= 1 << (to % 64)
					queue = append(queue, to)
				}
			}
		}
		s.reach[from] = reach
	}
}
