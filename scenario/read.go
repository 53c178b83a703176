package scenario

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

const formatVersion = 1

// readScenario reads the project's own format. What has a name is read before
// what may refer to it.
func (l *loader) readScenario(root tree.Value) {
	checkVersion(root.Object().Get("version"))
	o := root.Strict(keys.Scenario...)
	o.Get("$schema").Text()
	if name := o.Get("name").Text(); name != "" {
		l.Name = name
	}
	l.Description = o.Get("description").LongText()
	l.Radius = o.Get("radius").NonNegative()
	l.Duration = o.Get("duration").PositiveOr(0)
	if bounds := o.Get("bounds"); bounds.Given() {
		l.Bounds, l.hasBounds = readRect(bounds), true
		if size := l.Bounds.Size(); size.X == 0 || size.Y == 0 {
			bounds.Fail(`"bounds" needs a width and a height over 0, but is %v`, l.Bounds)
		}
	}
	l.readVerdict(o)
	if o.Has("level") {
		l.readLevelReference(o.Get("level"))
	} else {
		l.warnOfUnusedSelectors()
	}
	l.readView(o)
	l.readGround(o)

	points := l.nameBook()
	for v := range objects(o.Get("links")) {
		l.Links = append(l.Links, readLink(v, points))
	}
	if o.Has("waypoints") {
		l.Waypoints = readGraph(o.Get("waypoints"), points)
	}
	edits := l.readEvents(o.Get("events"), points)
	solid, ground := l.kinds()
	l.setMover(readMover(o, collider.Mover{}, solid, ground))
	for v := range objects(o.Get("groups")) {
		l.Groups = append(l.Groups, l.readGroup(v, points, solid, ground))
	}
	for v := range objects(o.Get("trips")) {
		l.Trips = append(l.Trips, readTrip(v, points, ground))
	}
	l.rehearse(edits) // Last, because a reference by ID may rename a collider.
}

// setMover keeps the level's doors open.
func (l *loader) setMover(mover collider.Mover) {
	for _, kind := range mover.Passes {
		if !slices.Contains(l.Passes, kind) {
			l.Passes = append(l.Passes, kind)
		}
	}
	l.KeepsOff, l.KeepsTo = mover.KeepsOff, mover.KeepsTo
}

// readVerdict reads what fails a review, and what is intended.
func (l *loader) readVerdict(o tree.Object) {
	known := design.Of(l)
	if o.Has("expect") {
		expect := o.Get("expect").Strict(keys.LevelExpect...)
		l.ExpectReachable, known.FailOn = expect.Get("reachable").Bool(), expect.Get("failOn").Texts()
	}
	for v := range objects(o.Get("accept")) {
		given := v.Strict(keys.Accept...)
		a := design.Acceptance{Kinds: given.Get("kind").Texts(), Maps: given.Get("map").Texts(), Names: given.Get("name").Texts(), Why: given.Get("why").LongText()}
		if given.Has("at") {
			a.At = new(given.Get("at").Point())
		}
		if a.Why == "" {
			given.Get("why").Want("the reason")
		} else if len(a.Kinds)+len(a.Names) == 0 && a.At == nil {
			v.Fail(`an acceptance needs a "kind", a "name" or an "at"`)
		}
		a.Place = v.Spot.String()
		known.Accepted = append(known.Accepted, a)
	}
}

// checkVersion comes before all else: a later version's new keys are no slips.
func checkVersion(v tree.Value) {
	switch version := v.FloatOr(formatVersion); {
	case version > formatVersion:
		v.Fail("this file is of format version %g, and this release of gridless reads version %d; update gridless", version, formatVersion)
	case version != formatVersion:
		v.Fail(`there is no format version %g; write "version": %d`, version, formatVersion)
	}
}

// objects yields the items of a list of objects, or a lone object, within the limit.
func objects(list tree.Value) iter.Seq[tree.Value] {
	return func(yield func(tree.Value) bool) {
		for v := range list.OneOrMore() {
			if !v.Spend(source.Objects, 1) || !yield(v) {
				return
			}
		}
	}
}

// longForm makes an object of text that is short for one with just one key.
func longForm(v tree.Value, key string) tree.Value {
	if v.Kind != tree.String {
		return v
	}
	v.Key = key
	return tree.Value{Spot: v.Spot, Kind: tree.Map, Children: []tree.Value{v}}
}

// readSelectors fills in the options that the caller left to the file.
func (l *loader) readSelectors(o tree.Object) {
	given := &l.options
	if links := readLinkSelectors(o.Get("links")); given.Links == nil {
		given.Links = links
	}
	if solid := readSolidSelectors(o.Get("solid")); given.Solid == nil {
		given.Solid = solid
	}
	lists := given.plainSelectors()
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		if selectors := readSelectors(o.Get(key)); *lists[key] == nil {
			*lists[key] = selectors
		}
	}
	if regions := readRegionSelectors(o.Get("regions")); given.Regions == nil {
		given.Regions = regions
	}
	if name := o.Get("level").Text(); given.Level == "" {
		given.Level = name
	}
	if coordinates := o.Get("coordinates").Choice(string(LonLat), string(Plane)); given.Coordinates == "" {
		given.Coordinates = Coordinates(coordinates)
	}
}

func (l *loader) readLevelReference(v tree.Value) {
	o := longForm(v, "file").Strict(keys.Level...)
	l.readSelectors(o)
	if o.Has("start") {
		o.Get("start").Fail(`"start" goes only with "maps"`)
	}
	name := o.Get("file")
	if name.Text() == "" {
		name.Want("the path of the level's file")
	}
	file := name.Open(name.Text())
	format, root, other := identify(file)
	if format == JSON {
		name.Fail("%q is not a level, but %s", name.Text(), cmp.Or(other, "a scenario or some other JSON"))
	}
	l.readLevel(file, format, root)
}

func (l *loader) readView(o tree.Object) {
	if view := o.Get("view").Choice("top", "isometric"); view != "" && l.View.Isometric != (view == "isometric") {
		l.View = View{Isometric: view == "isometric"}
	}
	if tile := o.Get("tile"); tile.Given() {
		l.View.Tile = tile.Point()
		if size := l.View.Tile; size.X <= 0 || size.Y == 0 || size.Y < 0 && l.View.Isometric {
			tile.Fail(`"tile" needs a width and a height over 0, but is %v`, size)
		}
	}
	if origin := o.Get("origin"); origin.Given() {
		l.View.Origin = origin.Point()
	}
}

func (l *loader) readGround(o tree.Object) {
	for v := range objects(o.Get("floor")) {
		l.Floor = append(l.Floor, readShape(v.Strict(keys.Floor...)))
	}
	for v := range objects(o.Get("colliders")) {
		l.Colliders = append(l.Colliders, readCollider(v))
	}
	for v := range objects(o.Get("regions")) {
		l.Regions = append(l.Regions, readRegion(v))
	}
	l.readDecks(o.Get("decks"))
	for v := range objects(o.Get("places")) {
		l.Places = append(l.Places, l.readPlace(v.Strict(keys.Place...)))
	}
}

func (l *loader) readPlace(o tree.Object) Place {
	if o.Get("name").Text() == "" && !o.Has("role") {
		o.Get("name").Want("a name")
	}
	place := Place{
		Name: o.Get("name").Text(), At: o.Get("at").Point(), Deck: l.deckNamed(o.Get("deck")),
		Role: Role(o.Get("role").Choice(string(Destination), string(Spawn), string(Scenery))),
	}
	if o.Has("shape") {
		place.Shape = new(readShape(o.Get("shape").Strict(keys.Shape...)))
		place.Area = place.Shape.Bounds()
	}
	if o.Has("area") {
		place.Area = readRect(o.Get("area"))
	}
	return place
}

func readCollider(v tree.Value) Collider {
	o := v.Strict(keys.Collider...)
	return Collider{
		Name: o.Get("name").Text(), Shape: readShape(o), Kind: collider.Kind(o.Get("kind").Text()),
		Role: Role(o.Get("role").Choice(string(Destination))),
	}
}

func readRegion(v tree.Value) Region {
	o := v.Strict(keys.Region...)
	return Region{o.Get("name").Text(), collider.Region{
		Shape: readShape(o), Cost: o.Get("cost").PositiveOr(1), Kind: collider.Kind(o.Get("kind").Text()),
	}, ""}
}

func readLink(v tree.Value, points *nameBook) Link {
	o := v.Strict(keys.Link...)
	cost := o.Get("cost").NonNegative()
	from, to := points.decks(o)
	return Link{o.Get("name").Text(), collider.Link{
		From: points.point(o.Get("from")), To: points.point(o.Get("to")),
		Cost: cost, Free: o.Has("cost") && cost == 0, Seconds: o.Get("seconds").PositiveOr(0),
		OneWay: o.Get("oneWay").Bool(), Kind: collider.Kind(o.Get("kind").Text()),
	}, from, to}
}

func readRect(v tree.Value) geom.Rect {
	n := v.Floats("min x", "min y", "max x", "max y")
	if n[2] < n[0] || n[3] < n[1] {
		v.Fail("%q needs [min x, min y, max x, max y], but in %g a max is under its min; if those are a width and a height, add x and y to them", v.Key, n)
	}
	return geom.R(n[0], n[1], n[2], n[3])
}

func readShape(o tree.Object) collider.Shape {
	form := o.OneOf("a shape", keys.Form...)
	for _, pair := range [][2]string{{"holes", "polygon"}, {"angle", "box"}, {"width", "wall"}} {
		if extra := o.Get(pair[0]); form.Key != pair[1] && !isNeutral(extra) {
			extra.Fail("%q goes only with %q, not with %q", pair[0], pair[1], form.Key)
		}
	}
	var shape collider.Shape
	switch form.Key {
	case "polygon":
		var holes [][]geom.Vec
		for hole := range objects(o.Get("holes")) {
			holes = append(holes, hole.Points())
		}
		shape = collider.Polygon(form.Points(), holes...)
	case "box":
		form.Spend(source.Vertices, 4)
		shape = collider.TurnedBox(readRect(form), o.Get("angle").FloatOr(0))
	case "circle":
		form.Spend(source.Vertices, circleVertices)
		n := form.Floats("x", "y", "radius")
		shape = collider.Circle(geom.V(n[0], n[1]), n[2])
	case "wall":
		shape = collider.Wall(form.Points(), o.Get("width").NonNegative())
	case "parts":
		var parts []collider.Shape
		for part := range objects(form) {
			parts = append(parts, readShape(part.Strict(keys.Shape...)))
		}
		shape = collider.Union(parts...)
	}
	if err := shape.Validate(); err != nil {
		form.Fail("%w", err)
	}
	return shape
}

// isNeutral reports whether a value is absent, 0 or [], as a program that
// writes every field of every shape leaves those that don't apply.
func isNeutral(v tree.Value) bool {
	if v.Kind != tree.List {
		return v.FloatOr(0) == 0
	}
	for range v.Items() {
		return false
	}
	return true
}

// circleVertices is what a circle counts toward the limit on vertices.
const circleVertices = 16
