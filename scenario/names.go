package scenario

import (
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// An index finds things by name: as written or, failing that, in any letter case.
type index[T any] struct {
	names         []string
	exact, folded map[string][]T
}

func (x *index[T]) add(name string, thing T) {
	if name == "" {
		return
	}
	if x.exact == nil {
		x.exact, x.folded = map[string][]T{}, map[string][]T{}
	}
	folded := source.Fold(name)
	x.names = append(x.names, name)
	x.exact[name], x.folded[folded] = append(x.exact[name], thing), append(x.folded[folded], thing)
}

func (x *index[T]) find(name string) []T {
	if found := x.exact[name]; len(found) > 0 {
		return found
	}
	return x.folded[source.Fold(name)]
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// A landmark is what a name stands for.
type landmark struct {
	// collider is an index of Scenario.Colliders, or noCollider.
	collider int
	// at is the position, if it is no collider.
	at   geom.Vec
	deck string
}

const noCollider = -1

// A nameBook resolves the points of a scenario that are given by name.
type nameBook struct {
	*loader
	index[landmark]
	centroids map[int]geom.Vec
}

func (l *loader) nameBook() *nameBook {
	book := &nameBook{loader: l, centroids: map[int]geom.Vec{}}
	for i, c := range l.Colliders {
		book.add(c.Name, landmark{collider: i, deck: c.Deck})
	}
	for _, place := range l.Places {
		book.add(place.Name, landmark{noCollider, place.At, place.Deck})
	}
	return book
}

// addNode adds a waypoint, unless a collider or place has its name.
func (b *nameBook) addNode(node Node) {
	if len(b.exact[node.Name]) == 0 {
		b.add(node.Name, landmark{noCollider, node.At, ""})
	}
}

// point reads a point or a name. A collider stands for its centroid.
func (b *nameBook) point(v tree.Value) geom.Vec {
	at, _ := b.goal(v)
	return at
}

// goal reads a point or a name. For a collider, it also returns the name that its world will know.
func (b *nameBook) goal(v tree.Value) (at geom.Vec, target string) {
	if v.Kind == tree.List || v.Kind == tree.Map {
		return v.Point(), ""
	} else if v.Kind != tree.String {
		v.Want("a point [x, y] or a name")
		return geom.Vec{}, ""
	}
	mark, ok := b.nameByID(v)
	if !ok {
		mark = b.byName(v)
	}
	if mark.collider == noCollider {
		return mark.at, ""
	}
	if _, known := b.centroids[mark.collider]; !known {
		b.centroids[mark.collider] = b.Colliders[mark.collider].Shape.Centroid()
	}
	return b.centroids[mark.collider], b.Colliders[mark.collider].Name
}

// decks reads the sheets of an object's "from" and "to". An end that is given by name is on the sheet of what it names.
func (b *nameBook) decks(o tree.Object) (from, to string) {
	read := func(end string) string {
		v := o.Get(end)
		if o.Has(end+"Deck") || v.Kind != tree.String {
			return b.deckNamed(o.Get(end + "Deck"))
		} else if mark, ok := b.nameByID(v); ok {
			return mark.deck
		}
		return b.byName(v).deck
	}
	return read("from"), read("to")
}

func (b *nameBook) byName(v tree.Value) landmark {
	name := v.Text()
	switch found := b.find(name); {
	case len(found) == 1:
		return found[0]
	case len(found) > 1 && b.level != nil && len(b.level.idsNamed(name)) > 0:
		v.Fail("%d things are named %s; give one by its id: %s", len(found), source.Quote(name), source.List(b.level.idsNamed(name)))
	case len(found) > 1:
		v.Fail("%d things are named %s; rename all but one", len(found), source.Quote(name))
	case strings.Contains(name, ",") && strings.ContainsAny(name, "0123456789"):
		v.Fail("no collider or place is named %s; write a point as [x, y], without quotes", source.Quote(name))
	default:
		v.Fail("no collider or place is named %s; %s", source.Quote(name), source.Suggest(name, b.names))
	}
	return landmark{collider: noCollider}
}

// nameByID finds an object of the level by "#id". If that is a collider whose
// name would not single it out, the id becomes its name.
func (b *nameBook) nameByID(v tree.Value) (landmark, bool) {
	reference := v.Text()
	id, isID := strings.CutPrefix(reference, "#")
	if !isID || b.level == nil || len(b.exact[reference]) > 0 {
		return landmark{}, false
	}
	mark, ok := b.level.objects[id]
	if ok && mark.collider != noCollider {
		if c := &b.Colliders[mark.collider]; len(b.exact[c.Name]) != 1 {
			c.Name = reference
		}
	}
	return mark, ok
}

// editable reads the name of what an event edits.
func (b *nameBook) editable(v tree.Value) string {
	if mark, ok := b.nameByID(v); ok && mark.collider != noCollider {
		return b.Colliders[mark.collider].Name
	}
	return v.Text()
}

// standing is the names of the colliders, regions and links that are in the world at one time.
type standing struct{ index[string] }

func (l *loader) standing() *standing {
	var s standing
	for _, c := range l.Colliders {
		s.add(c.Name)
	}
	for _, region := range l.Regions {
		s.add(region.Name)
	}
	for _, link := range l.Links {
		s.add(link.Name)
	}
	return &s
}

func (s *standing) add(name string) { s.index.add(name, name) }

func (s *standing) remove(name string) {
	if name != "" {
		folded := source.Fold(name)
		s.exact[name] = nil
		s.folded[folded] = slices.DeleteFunc(s.folded[folded], func(other string) bool { return other == name })
	}
}

// find returns the name, as the world knows it, of what an event edits.
func (s *standing) find(v tree.Value, name string, at float64) string {
	switch found := s.index.find(name); {
	case len(found) == 1:
		return found[0]
	case len(found) > 1:
		v.Fail("%d things are named %s at %g s; rename all but one", len(found), source.Quote(name), at)
	default:
		left := slices.DeleteFunc(s.names, func(other string) bool { return len(s.exact[other]) == 0 })
		v.Fail("nothing named %s is in the world at %g s; %s", source.Quote(name), at, source.Suggest(name, left))
	}
	return ""
}
