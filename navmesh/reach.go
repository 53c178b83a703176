package navmesh

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/sectors"
)

// A zoning parts a version's ground into zones, the connected pieces of what some
// rules allow, and knows which links lead from one to another.
type zoning struct {
	forbidden []string
	// zones is nil if no ground is forbidden: then they are the mesh's islands.
	zones *sectors.Zones

	listed sync.Once
	// passages are in order.
	passages []passage
}

type passage struct{ from, to int32 }

// zonings are those that a version's queries have asked for of late.
type zonings struct {
	plain  zoning
	mutex  sync.Mutex
	others []*zoning
}

const maxZonings = 16

func (v *version) zoningFor(forbidden []string, forbidsGround bool, rules *collider.Rules) *zoning {
	all := v.zonings
	if len(forbidden) == 0 {
		return &all.plain
	}
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for _, z := range all.others {
		if slices.Equal(z.forbidden, forbidden) {
			return z
		}
	}
	z := &zoning{forbidden: slices.Clone(forbidden)}
	if forbidsGround && v.overlay != nil {
		z.zones = v.overlay.Zones(rules)
	}
	all.others = append(slices.Delete(all.others, 0, len(all.others)/maxZonings), z)
	return z
}

func (z *zoning) zoneOf(v *version, face int32) int32 {
	if z.zones == nil {
		return v.site.Island(face)
	}
	return z.zones.Of(face)
}

func (z *zoning) listPassages(v *version) {
	for _, link := range v.links.All() {
		p := passage{z.zoneOf(v, link.Entry.Face), z.zoneOf(v, link.Exit.Face)}
		if p.from != p.to && p.from != none && p.to != none && !slices.Contains(z.forbidden, link.Kind) {
			z.passages = append(z.passages, p)
		}
	}
	slices.SortFunc(z.passages, func(a, b passage) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	z.passages = slices.Compact(z.passages)
}

// reach tells which faces a query's start leads to, with no look at the faces between.
type reach struct {
	u             *query
	zoning        *zoning
	forbidden     []string
	forbidsGround bool
	// reached holds zones. Links have been followed out of so many, which is done only as far as a question needs.
	reached  mesh.Set
	followed int
}

func (r *reach) begin(u *query) {
	r.u, r.forbidden, r.forbidsGround, r.followed = u, r.forbidden[:0], false, 0
	r.reached.Clear()
	if access.Forbids(u.Rules) {
		for _, kind := range u.site.RegionKinds() {
			r.addIfForbidden(kind.Kind)
		}
		r.forbidsGround = len(r.forbidden) > 0
		for _, kind := range u.site.LinkKinds() {
			r.addIfForbidden(kind.Kind)
		}
	}
	r.zoning = u.zoningFor(r.forbidden, r.forbidsGround, u.Rules)
}

func (r *reach) addIfForbidden(kind string) {
	if math.IsInf(access.Price(r.u.Rules, collider.Kind(kind), 1), 1) {
		r.forbidden = append(r.forbidden, kind)
	}
}

// LeadsTo reports whether the start leads to a face.
func (r *reach) LeadsTo(face int32) bool {
	u, z := r.u, r.zoning
	if r.forbidsGround && !u.Allows(face) {
		return false
	}
	zone := z.zoneOf(u.version, face)
	for _, start := range u.origins {
		if z.zoneOf(u.version, start.Face) == zone {
			return true
		}
	}
	if !u.HasLinks {
		return false
	}
	if len(r.reached.List) == 0 {
		z.listed.Do(func() { z.listPassages(u.version) })
		for _, start := range u.origins {
			r.reached.Add(z.zoneOf(u.version, start.Face))
		}
	}
	for ; r.followed < len(r.reached.List) && !r.reached.Has(zone); r.followed++ {
		from := r.reached.List[r.followed]
		i, _ := slices.BinarySearchFunc(z.passages, from, func(p passage, from int32) int { return cmp.Compare(p.from, from) })
		for ; i < len(z.passages) && z.passages[i].from == from; i++ {
			r.reached.Add(z.passages[i].to)
		}
	}
	return r.reached.Has(zone)
}
