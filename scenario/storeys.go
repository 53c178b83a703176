package scenario

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tiled"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// storeyHeight is how far apart storeys are drawn, in tiles.
const storeyHeight = 2

var (
	storeyWords = wordSet("floor storey story storie level")
	// orderWords tell a "Second floor" from a group that holds the art of the floor.
	orderWords  = wordSet("ground first second third fourth fifth upper lower top main st nd rd th")
	floorNumber = regexp.MustCompile(`^B?\d+F$`)
	loftWords   = wordSet("basement cellar attic upstairs downstairs storey")
)

// importTiled reads a map again if it has storeys, as their offsets are then heights and not positions.
func (l *loader) importTiled(file *source.File, root tree.Value) {
	im := l.importer(file, Tiled, tiled.Read(root, level.Focus{}, nil))
	if im == nil {
		return
	}
	if groups := im.storeyGroups(l.options); len(groups) > 1 {
		var names []string
		for _, group := range groups {
			if !slices.Contains(names, group.Name) {
				names = append(names, group.Name)
			}
		}
		ground := max(slices.IndexFunc(names, isAboveGround), 0)
		if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(words(name), "ground") }); i >= 0 {
			ground = i
		}
		focus := level.Focus{Decks: map[string]string{}}
		for _, group := range groups {
			if focus.Decks[group.Path()] = group.Name; group.Name == names[ground] {
				focus.Decks[group.Path()] = ""
			}
		}
		if im = l.importer(file, Tiled, tiled.Read(root, focus, nil)); im == nil {
			return
		}
		im.focus, design.Of(l).Ground = focus, names[ground]
		for i, name := range names {
			if i != ground {
				im.Storeys = append(im.Storeys, level.Storey{Name: name, Above: i - ground})
			}
		}
		im.took("%s: %s; the ground is %s", guessedIf("storeys", l.options.Storeys == nil), source.List(names), source.Quote(names[ground]))
	}
	l.importLevel(im)
}

func isAboveGround(name string) bool {
	return !slices.ContainsFunc(words(name), func(word string) bool { return word == "basement" || word == "cellar" })
}

// storeyGroups returns the outermost groups of layers that are storeys, the lowest first.
func (im *importer) storeyGroups(o Options) (groups []*level.Layer) {
	isGroup := map[*level.Layer]bool{}
	for _, layer := range im.Layers {
		isGroup[layer.Group] = true
	}
	used := make([]bool, len(o.Storeys))
	for _, layer := range im.Layers {
		if !isGroup[layer] || layer.Decor || slices.ContainsFunc(groups, func(g *level.Layer) bool { return strings.HasPrefix(layer.Path(), g.Path()+"/") }) {
			continue
		}
		picked := o.Storeys == nil && o.guesses(im) && isCalledAStorey(layer)
		for i, selector := range o.Storeys {
			// A group stands for itself as a thing with its name, class and properties.
			whole := candidate{layer, &level.Thing{Name: layer.Name}, &level.Piece{}}
			if matches := selector.folded().matcher(layer); matches != nil && matches(whole) {
				picked, used[i] = true, true
			}
		}
		if picked {
			groups = append(groups, layer)
		}
	}
	for i, selector := range o.Storeys {
		im.noteUse("storeys", selector, used[i])
	}
	if im.game != nil && len(groups) > 1 {
		im.game.storeys = append(im.game.storeys, groups...)
	}
	return groups
}

func isCalledAStorey(group *level.Layer) bool {
	found := words(group.Name)
	ordered := orderWords.holdsAny(found) || strings.ContainsAny(group.Name, "0123456789")
	return floorNumber.MatchString(group.Name) || loftWords.holdsAny(found) || ordered && storeyWords.holdsAny(found) || storeyWords.holdsAny(words(group.Class))
}

// importFloors gives the ground and each storey what is picked as floor there. A storey with none has what is painted on it.
func (l *loader) importFloors() {
	im, floors := l.level, map[string][]collider.Shape{}
	for _, d := range im.draw("floor", im.roles.floor) {
		floors[d.deck()] = append(floors[d.deck()], d.shape)
	}
	if len(im.roles.floor) > 0 && len(floors) == 0 {
		im.at.Fail("what was picked as floor has no area")
	}
	for _, storey := range im.Storeys {
		if len(floors[storey.Name]) == 0 {
			floors[storey.Name] = im.floorOf(storey)
		}
	}
	// One walks on a stair or a bridge, though no floor is painted under it.
	for _, picked := range []picking{im.roles.stairs, im.roles.walkable} {
		for _, d := range im.draw("", picked) {
			if len(floors[d.deck()]) > 0 {
				floors[d.deck()] = append(floors[d.deck()], d.shape)
			}
		}
	}
	l.Floor = append(l.Floor, floors[""]...)
	for _, storey := range im.Storeys {
		l.Decks = append(l.Decks, Deck{Name: storey.Name, Floor: floors[storey.Name], Height: collider.Flat(float64(storeyHeight * storey.Above))})
	}
}

// floorOf returns the cells of a storey's layers that are called its floor; or else of all; or else the whole map.
func (im *importer) floorOf(storey level.Storey) []collider.Shape {
	if storey.Extent != nil {
		return storey.Extent
	}
	for _, named := range []bool{true, false} {
		var floor []collider.Shape
		for _, layer := range im.Layers {
			if last := noun(layer.Name); layer.Deck == storey.Name && len(layer.Painted) > 0 && (!named || len(words(layer.Name)) == 1 && (last == "floor" || last == "ground")) {
				floor = append(floor, layer.Outline(slices.Clone(layer.Painted))...)
			}
		}
		if len(floor) > 0 {
			return floor
		}
	}
	return []collider.Shape{collider.Box(im.Bounds)}
}

// stairReach is how far apart, in plan, the foot and the head of a stair may be drawn.
const stairReach = 6

// importStairs links each stair to the nearest on the storey over or under it. One that has no other end leads straight up, or down if it says so.
func (l *loader) importStairs() {
	im := l.level
	type step struct {
		design.Spot
		name string
		// ways are +1 for up and −1 for down.
		ways []int
	}
	deckAt, above := map[int]string{0: ""}, map[string]int{}
	for _, storey := range im.Storeys {
		deckAt[storey.Above], above[storey.Name] = storey.Name, storey.Above
	}
	var steps []step
	for c := range im.things(im.roles.stairs) {
		name := cmp.Or(c.thing.Name, objectOf(c.layer, c.thing).Class, c.layer.Name)
		ways := []int{1, -1}
		if found := words(name); slices.Contains(found, "up") {
			ways = []int{1}
		} else if slices.Contains(found, "down") {
			ways = []int{-1}
		}
		for at := range im.spotsOf(c, mostPlacesOfATile) {
			steps = append(steps, step{design.Spot{At: at, Deck: c.layer.Deck}, name, ways})
		}
	}
	joined := map[[2]design.Spot]bool{}
	join := func(from step, to design.Spot) {
		if !joined[[2]design.Spot{to, from.Spot}] {
			joined[[2]design.Spot{from.Spot, to}], l.levelLinks = true, append(l.levelLinks, len(l.Links))
			l.Links = append(l.Links, Link{from.name, collider.Link{From: from.At, To: to.At, Cost: storeyHeight + from.At.Dist(to.At), Kind: "stairs"}, from.Deck, to.Deck})
		}
	}
	for _, from := range steps {
		var alone []design.Spot
		for _, way := range from.ways {
			deck, exists := deckAt[above[from.Deck]+way]
			others := slices.DeleteFunc(slices.Clone(steps), func(other step) bool {
				return !exists || other.Deck != deck || other.At.Dist(from.At) > stairReach || !slices.Contains(other.ways, -way)
			})
			if len(others) > 0 {
				join(from, slices.MinFunc(others, func(a, b step) int { return cmp.Compare(a.At.Dist(from.At), b.At.Dist(from.At)) }).Spot)
				alone = nil
				from.ways = nil
			} else if exists && from.ways != nil {
				alone = append(alone, design.Spot{At: from.At, Deck: deck})
			}
		}
		if len(alone) > 0 {
			join(from, alone[0])
		}
	}
	if len(joined) > 0 {
		im.took("%s: %s between storeys", guessedIf("stairs", l.options.Stairs == nil), source.Count(len(joined), "link"))
	}
}
