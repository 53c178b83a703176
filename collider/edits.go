package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/edits"
)

func init() {
	edits.Append = func(list []edits.Edit, before, after edits.Snapshot) ([]edits.Edit, bool) {
		return appendEdits(list, before.(*Snapshot), after.(*Snapshot))
	}
}

func appendEdits(list []edits.Edit, before, after *Snapshot) ([]edits.Edit, bool) {
	if before.usable() != nil || after.usable() != nil || !(&ground{contents: after.contents, mover: &Mover{}}).isAkin(&ground{contents: before.contents, mover: &Mover{}}) {
		return list, false
	}
	for role := range roles {
		for now, was := range after.differences(&before.contents, role) {
			if now != nil && was != nil && now.id == was.id && now.digest == was.digest {
				continue
			}
			list = appendEdit(list, was, role, false)
			list = appendEdit(list, now, role, true)
		}
	}
	return list, true
}

func appendEdit(list []edits.Edit, it *item, role role, comes bool) []edits.Edit {
	switch {
	case it == nil:
		return list
	case role == regionRole:
		return append(list, edits.Edit{Area: it.bounds, Closes: true, Opens: true, Terrain: true})
	case role == linkRole:
		for _, end := range [...]geom.Vec{it.link.From, it.link.To} {
			list = append(list, edits.Edit{Area: geom.BoundsOf(end), Closes: !comes, Opens: comes})
		}
		return list
	}
	// A collider only takes ground, and a floor only gives it.
	gives, takes := role != colliderRole, role != floorRole
	if !comes {
		gives, takes = takes, gives
	}
	return append(list, edits.Edit{Area: it.bounds, Closes: takes, Opens: gives})
}
