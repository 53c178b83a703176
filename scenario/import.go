package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// An importer picks shapes from a level.
type importer struct {
	*level.Level
	at source.Spot
	// objects holds the level's objects by ID.
	objects map[string]landmark
	format  Format
	// game is nil unless the level is a map of one.
	game  *game
	focus level.Focus
	roles roles
	// placeOf finds an object among the scenario's places.
	placeOf map[*level.Thing]int
	// taken holds the notes that say what was taken.
	taken []string
	// listing caches the inventory.
	listing string
}

// A picking says, for each piece that is picked, why.
type picking map[*level.Piece]string

// A drawing is one shape from a level; thing is nil unless it is an object's.
type drawing struct {
	layer *level.Layer
	thing *level.Thing
	shape collider.Shape
}

func (d drawing) name() string {
	if d.thing == nil {
		return ""
	}
	return d.thing.Name
}

func (d drawing) deck() string { return deckOf(d.layer, d.thing) }

// deckOf is the storey of a layer, unless a thing of it stands on a deck of its own.
func deckOf(layer *level.Layer, thing *level.Thing) string {
	if thing != nil && thing.Deck != "" {
		return thing.Deck
	}
	return layer.Deck
}

// importer returns nil if the level could not be read.
func (l *loader) importer(file *source.File, format Format, from *level.Level) *importer {
	if l.job.Failed() {
		return nil
	}
	return &importer{Level: from, at: file.Whole(), format: format, game: l.game, objects: map[string]landmark{}, placeOf: map[*level.Thing]int{}}
}

func (l *loader) importLevel(im *importer) {
	if l.job.Failed() {
		return
	}
	l.level, l.View = im, View{im.Isometric, im.Tile, im.Origin}
	im.cast(l.options)
	colliderOf := l.importSolids()
	for i, region := range l.options.Regions {
		cost := cmp.Or(region.Cost, 1)
		for _, d := range im.draw(fmt.Sprintf("region of cost %g", cost), im.roles.regions[i]) {
			l.Regions = append(l.Regions, Region{d.name(), collider.Region{Shape: d.shape, Cost: cost, Kind: cmp.Or(region.Kind, region.Selector.Kind)}, d.deck()})
		}
	}
	l.importFloors()
	l.importDecks()
	l.Places, l.Editor = im.listPlaces(colliderOf), im.editor(l.options.Level)
	l.importStairs()
	if l.game == nil {
		linkMaps([]*loader{l})
	}
	known := design.Of(l)
	known.AutomapRules, known.Paint, known.Doubts = im.Rules, paint{l.Editor}, im.doubts()
	known.Taken, known.Told = im.taken, l.options.Solid != nil && l.game == nil
	l.note(im.Notes...)
}

func (l *loader) note(notes ...string) {
	for _, note := range notes {
		l.Notes = append(l.Notes, source.Printable(note))
	}
}

// importSolids returns the index of each object's collider.
func (l *loader) importSolids() map[*level.Thing]int {
	im, colliderOf := l.level, map[*level.Thing]int{}
	openings := im.draw(guessedIf("walkable", l.options.Walkable == nil), im.roles.walkable)
	for _, kind := range im.byKind(im.roles.solid, l.options.Solid) {
		role := guessedIf("solid", l.options.Solid == nil)
		if kind.opens {
			role, l.Passes = guessedIf("door, which opens", l.options.Doors == nil), []collider.Kind{door}
		}
		for _, d := range im.draw(role, kind.picked) {
			shape, remains := im.opened(d, openings, l.options.Walkable == nil)
			if remains {
				colliderOf[d.thing] = len(l.Colliders)
				l.Colliders = append(l.Colliders, Collider{d.name(), shape, kind.Kind, solidRole(d.thing), objectOf(d.layer, d.thing), d.deck()})
			}
		}
	}
	return colliderOf
}

func guessedIf(role string, guessed bool) string {
	if guessed {
		return role + " (guessed)"
	}
	return role
}

// door is the kind of the colliders that open.
const door collider.Kind = "door"

type kindPicking struct {
	collider.Kind
	picked picking
	opens  bool
}

// byKind parts the solids by the kinds that their selectors give them, those with none first.
func (im *importer) byKind(solid picking, selectors []Selector) []kindPicking {
	kinds := []kindPicking{{picked: maps.Clone(solid)}}
	take := func(kind kindPicking) {
		maps.DeleteFunc(kind.picked, func(piece *level.Piece, _ string) bool { return solid[piece] == "" })
		for _, earlier := range kinds {
			maps.DeleteFunc(earlier.picked, func(piece *level.Piece, _ string) bool { return kind.picked[piece] != "" })
		}
		if len(kind.picked) > 0 {
			kinds = append(kinds, kind)
		}
	}
	take(kindPicking{door, maps.Clone(im.roles.doors), true})
	for _, selector := range selectors {
		if selector.Kind != "" {
			take(kindPicking{Kind: selector.Kind, picked: im.pick("solid", []Selector{selector})})
		}
	}
	return kinds
}

// pickSome is pick for a role that is pointless unless something matches.
func (im *importer) pickSome(role string, selectors []Selector) picking {
	picked := im.pick(role, selectors)
	if len(selectors) > 0 && len(picked) == 0 && im.game == nil {
		im.at.Fail("nothing matches the %s selector %v; %s", role, selectors[0], im.inventory())
	}
	return picked
}

func (im *importer) pick(role string, selectors []Selector) picking {
	picked := picking{}
	for _, selector := range selectors {
		folded, why, matched := selector.folded(), selector.String(), false
		for _, layer := range im.Layers {
			matches := folded.matcher(layer)
			if matches == nil {
				continue
			}
			for c := range candidates(layer) {
				if matches(c) && (role == "solid" || !c.piece.IsFence) {
					matched = true
					if im.roles.ignored[c.piece] == "" {
						picked[c.piece] = cmp.Or(picked[c.piece], why)
					}
				}
			}
		}
		im.noteUse(role, selector, matched)
	}
	return picked
}

// noteUse speaks of a selector that matches nothing. In a game, another map may yet match.
func (im *importer) noteUse(role string, selector Selector, matched bool) {
	if im.game != nil {
		im.game.noteUse(role, selector, matched)
	} else if !matched {
		im.checkLayers(role, selector)
		im.at.Job().Warn("nothing matches the %s selector %v; %s", role, selector, im.inventory())
	}
}

// checkLayers refuses a selector whose layers all are missing: that is a slip,
// whereas a class that one level lacks may be in the next.
func (im *importer) checkLayers(role string, selector Selector) {
	var names []string
	patterns := selector.folded().Layer
	for _, layer := range im.Layers {
		if layerAllowed(patterns, layer) {
			return
		}
		names = append(names, layer.Name)
	}
	if len(patterns) > 0 {
		hint := ""
		if suggestion := source.Suggest(selector.Layer[0], names); strings.HasSuffix(suggestion, "?") {
			hint = " (" + suggestion + ")"
		}
		im.at.Fail("the %s selector names the layer %s, which the level lacks%s; %s", role, source.List(selector.Layer), hint, im.inventory())
	}
}

const allQuarters = 0b1111

// draw returns the shapes of what is picked, and notes the counts unless the role is "". An object is
// one shape, and so is each patch of whole cells.
func (im *importer) draw(role string, picked picking) []drawing {
	var drawings []drawing
	var counts tally
	for _, layer := range im.Layers {
		var whole, quarters []cells.Run
		for i := range layer.Things {
			thing := &layer.Things[i]
			var draws []func(x, y int) collider.Shape
			why, fills := "", 0
			for j := range thing.Pieces {
				piece := &thing.Pieces[j]
				if reason, ok := picked[piece]; ok && piece.Draw != nil {
					why, draws = cmp.Or(why, reason), append(draws, piece.Draw)
				} else if ok && piece.IsQuarter {
					why, fills = cmp.Or(why, reason), fills|1<<j
				} else if ok {
					why, fills = cmp.Or(why, reason), allQuarters
				}
			}
			if why == "" {
				continue
			}
			counts.add(layer, why, thing, len(draws) > 0)
			if fills == allQuarters {
				whole = append(whole, thing.Cells...)
			} else if fills != 0 {
				quarters = append(quarters, cells.Halved(thing.Cells, fills)...)
			}
			drawings = drawThing(drawings, layer, thing, draws)
		}
		outline := layer.Outline
		if len(quarters) > 0 {
			outline, whole = layer.OutlineQuarters, append(quarters, cells.Halved(whole, allQuarters)...)
		}
		if len(whole) > 0 && !im.at.Job().Failed() {
			for _, shape := range outline(whole) {
				drawings = append(drawings, drawing{layer: layer, shape: inRange(im.at, shape)})
			}
		}
	}
	if role != "" {
		counts.report(im, role)
	}
	return drawings
}

func drawThing(drawings []drawing, layer *level.Layer, thing *level.Thing, draws []func(x, y int) collider.Shape) []drawing {
	if len(draws) == 0 {
		return drawings
	}
	drawAt := func(x, y int) collider.Shape {
		var shapes []collider.Shape
		for _, draw := range draws {
			if shape := draw(x, y); thing.Spot.Spend(source.Vertices, vertices(shape)) {
				shapes = append(shapes, shape)
			}
		}
		return inRange(thing.Spot, collider.Union(shapes...))
	}
	if thing.Cells == nil && !thing.Spot.Job().Failed() {
		return append(drawings, drawing{layer, thing, drawAt(0, 0)})
	}
	for _, run := range thing.Cells {
		for x := run.From; x < run.To && !thing.Spot.Job().Failed(); x++ {
			drawings = append(drawings, drawing{layer: layer, shape: drawAt(int(x), int(run.Y))})
		}
	}
	return drawings
}

func vertices(shape collider.Shape) (count int) {
	for _, part := range shape.Parts() {
		if part.Form == collider.CircleForm {
			count += circleVertices - 1
		}
		count += len(part.Points)
		for _, hole := range part.Holes {
			count += len(hole)
		}
	}
	return count
}

// inRange fails the load if scaling has taken a shape past the limit on numbers.
func inRange(at source.Spot, shape collider.Shape) collider.Shape {
	if err := shape.Validate(); err != nil {
		at.Fail("%w", err)
	} else if r := shape.Bounds(); !level.InRange(r.Min, r.Max) {
		at.Fail("a shape spans %v on the ground, past the limit of ±1e15", r)
	}
	return shape
}

func (im *importer) idsNamed(name string) (ids []string) {
	name = source.Fold(name)
	for _, layer := range im.Layers {
		for _, thing := range layer.Things {
			if thing.ID != "" && source.Fold(thing.Name) == name {
				ids = append(ids, "#"+thing.ID)
			}
		}
	}
	return ids
}
