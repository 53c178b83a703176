package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A Role is what a place or a collider means to a level's review.
type Role string

// The roles. A collider has none, unless it is a Destination.
const (
	// A Destination should be within reach: an exit, a chest, a person.
	Destination Role = "destination"
	// A Spawn is where the player begins.
	Spawn Role = "spawn"
	// Scenery need not be reached: a light, a label, a camera's limit.
	Scenery Role = "scenery"
)

const foes = "enemy enemie monster mob npc bot boss zombie creature animal"

var (
	spawnWords  = wordSet("spawn spawnpoint respawn start starting startpoint playerstart playerspawn")
	playerWords = wordSet("player hero")
	// entryWords may stand beside those of a spawn or the player, and leave the meaning as it is.
	entryWords = wordSet("point pos position location area zone default initial main level game map entrance entry team red blue one two p a b")
	// otherWords make a spawn another's than the player's.
	otherWords = wordSet(foes + " item loot coin pickup weapon ammo reward bonus powerup")
	// foeWords do so in the name of a property too, where the player's may well list items.
	foeWords     = wordSet(foes)
	sceneryWords = wordSet(`camera cam light lamp torch sound music audio ambient ambience particle emitter fx effect label text
		comment note bound boundary boundarie limit decor decoration deco scenery shadow parallax background bg foreground
		cloud tree bush grass rock flower plant roof fog weather road path floor ground navmesh highway fence wall building prop`)
	visitedWords = wordSet(`chest treasure door exit entrance portal npc person villager merchant shop shopkeeper
		sign signpost lever switch button altar shrine checkpoint warp teleport teleporter`)
	// scriptWords, in a class, name what a game runs. Its name then tells what it does, as in "start the battle".
	scriptWords = wordSet("event trigger script cutscene")
)

// maybeSpawn is the role of what is the player's spawn only if nothing else surely is: a "SlimeSpawn", or a "gate" among "Spawns".
const maybeSpawn Role = "maybe"

// isPlayersSpawn reports whether a name says that, and nothing else.
func isPlayersSpawn(name string, by ...nameSet) bool {
	found := slices.DeleteFunc(words(name), func(word string) bool { return entryWords[word] })
	return len(found) > 0 && !slices.ContainsFunc(found, func(word string) bool {
		return !slices.ContainsFunc(by, func(set nameSet) bool { return set[word] })
	})
}

// roleOf judges an object that is not solid by the words of its classes and its name, and then by its layer's.
func roleOf(layer *level.Layer, thing *level.Thing) Role {
	names := append(slices.Clip(thing.Classes[:len(thing.Classes)-thing.FormClasses]), thing.Name)
	own, ofLayer := words(strings.Join(names, " ")), words(layer.Name+" "+layer.Class)
	says := func(name string) bool { return isPlayersSpawn(name, playerWords, spawnWords) }
	switch {
	case thing.Annotation:
		return Scenery
	case otherWords.holdsAny(own):
		return Destination
	case !playerWords.holdsAny(own) && spawnWords.holdsAny(own) && hasOthersProperty(thing):
		return Destination
	case slices.ContainsFunc(names, says) && !otherWords.holdsAny(ofLayer):
		// Of the class "spawn", one named "Slime" yields to one named "Player".
		if !playerWords.holdsAny(own) && !says(thing.Name+" spawn") {
			return maybeSpawn
		}
		return Spawn
	case visitedWords.holdsAny(own):
		return Destination
	case sceneryWords.holdsAny(own), sceneryWords.holdsAny(ofLayer):
		return Scenery
	case otherWords.holdsAny(ofLayer):
		return Destination
	case playerWords.holdsAny(ofLayer) && isPlayersSpawn(layer.Name, playerWords, spawnWords):
		return Spawn
	case scriptWords.holdsAny(words(strings.Join(names[:len(names)-1], " "))):
		return Destination
	case spawnWords.holdsAny(own), spawnWords.holdsAny(ofLayer):
		return maybeSpawn
	}
	return Destination
}

// hasOthersProperty reports whether an object has a property such as "monster_id".
func hasOthersProperty(thing *level.Thing) bool {
	return slices.ContainsFunc(thing.Properties, func(set *level.Properties) bool {
		return slices.ContainsFunc(set.Names(), func(name string) bool { return foeWords.holdsAny(words(name)) })
	})
}

// solidRole makes a destination of what one walks up to, though it blocks the way.
func solidRole(thing *level.Thing) Role {
	if thing != nil && slices.ContainsFunc(append(slices.Clip(thing.Classes), thing.Name), func(name string) bool {
		found := words(name)
		return len(found) > 0 && visitedWords[found[len(found)-1]]
	}) {
		return Destination
	}
	return ""
}

func objectOf(layer *level.Layer, thing *level.Thing) Object {
	object := Object{Layer: layer.Path()}
	if thing != nil {
		object.ID, object.Name = thing.ID, thing.Name
		if len(thing.Classes) > thing.FormClasses {
			object.Class = thing.Classes[0]
		}
	}
	return object
}

// mostPlacesOfATile keeps a floor of "Exit" tiles from becoming thousands of places.
const mostPlacesOfATile = 64

// listPlaces indexes the objects by ID, and returns the places: the objects and marker tiles
// that are not solid, and have a name or something else to tell that they matter.
func (im *importer) listPlaces(colliderOf map[*level.Thing]int) (places []Place) {
	for _, layer := range im.Layers {
		for i := range layer.Things {
			thing := &layer.Things[i]
			mark := landmark{noCollider, thing.At, deckOf(layer, thing)}
			index, solid := colliderOf[thing]
			if solid {
				mark.collider = index
			}
			if !level.InRange(thing.At) {
				thing.Spot.Fail("this lies at %v on the ground, past the limit of ±1e15", thing.At)
			} else if found := im.placesOf(candidate{layer, thing, &thing.Pieces[0]}, solid); len(found) > 0 {
				im.placeOf[thing], places = len(places), append(places, found...)
			}
			if thing.ID != "" {
				im.objects[thing.ID] = mark
			}
		}
	}
	otherwise := Spawn
	if slices.ContainsFunc(places, func(place Place) bool { return place.Role == Spawn }) {
		otherwise = Destination
	}
	for i := range places {
		if places[i].Role == maybeSpawn {
			places[i].Role = otherwise
		}
	}
	return places
}

// placesOf returns a place for an object, or one for each cell of a tile that marks something.
func (im *importer) placesOf(c candidate, solid bool) (places []Place) {
	r, thing := im.roles, c.thing
	in := func(pickings ...picking) bool {
		return slices.ContainsFunc(pickings, func(picked picking) bool { return picked[c.piece] != "" })
	}
	place := Place{Name: thing.Name, At: thing.At, Object: objectOf(c.layer, thing), Role: roleOf(c.layer, thing), Deck: deckOf(c.layer, thing)}
	switch isSpawn := place.Role == Spawn || place.Role == maybeSpawn; {
	case in(r.ignored, r.seams):
		return nil
	case in(r.spawns):
		place.Role = Spawn
	case in(r.links...):
		place.Role = Destination
	case !solid && r.spawns == nil && thing.Cells != nil && c.marksSpawn():
		place.Role, place.Object.Class = Spawn, cmp.Or(place.Object.Class, "Spawn")
	case solid, thing.Cells != nil && (in(r.solid, r.stairs) || !isMarker(thing)):
		return nil
	case in(r.regions...), in(r.floor, r.walkable, r.decks):
		place.Role = Scenery
	case isSpawn && r.spawns != nil:
		place.Role = Destination
	}
	matters := place.Role == Spawn || place.Role == maybeSpawn || place.Role == Destination && place.Object.Class != "" || in(r.links...)
	if place.Name == "" && !matters {
		return nil
	}
	spots := thing.Points
	if thing.Cells != nil {
		spots = slices.Collect(im.spotsOf(c, mostPlacesOfATile))
	}
	for _, at := range spots {
		if place.At = at; thing.Cells != nil && place.Role == Destination {
			place.Area = geom.BoundsOf(at).Grow(0.5)
		}
		places = append(places, place)
	}
	if spots != nil {
		return places
	}
	place.Area, place.Shape = areaOf(thing)
	return []Place{place}
}

// isMarker reports whether a tile stands for something that one goes to.
func isMarker(tile *level.Thing) bool {
	return !tile.Veneer && slices.ContainsFunc(tile.Classes, func(class string) bool { return visitedWords[noun(class)] && !doorWords[noun(class)] })
}

// marksSpawn reports whether a tile's class, value, layer or a property calls it the player's spawn.
func (c candidate) marksSpawn() bool {
	for _, name := range c.labels {
		// A layer "Player" is mostly what is drawn at the player's height.
		if isPlayersSpawn(name, playerWords, spawnWords) && (name != c.layer.Name || spawnWords.holdsAny(words(name))) {
			return !c.thing.Veneer
		}
	}
	for _, set := range c.thing.Properties {
		for _, name := range set.Names() {
			if isPlayersSpawn(name, playerWords, spawnWords) && spawnWords.holdsAny(words(name)) && c.hasProperty(source.Fold(name)) {
				return true
			}
		}
	}
	return false
}

func areaOf(thing *level.Thing) (geom.Rect, *collider.Shape) {
	var shapes []collider.Shape
	for _, piece := range thing.Pieces {
		if piece.Draw != nil {
			shapes = append(shapes, piece.Draw(0, 0))
		}
	}
	shape := collider.Union(shapes...)
	switch area := shape.Bounds(); {
	case len(shapes) == 0 || !level.InRange(area.Min, area.Max):
		return geom.Rect{}, nil
	case toShapeJSON(shape).Box != nil || shape.Validate() != nil:
		return area, nil
	default:
		return area, &shape
	}
}

// Find returns what a person means by a name: a place, collider or waypoint, by its
// name in any letter case, by "#" and its ID in the editor, or by its class. For a
// collider it returns its index and centroid, and for the others the index −1.
// The error says what to write instead.
func (s *Scenario) Find(name string) (at geom.Vec, colliderIndex int, err error) {
	type entry struct {
		landmark
		id string
	}
	var byName, byID, byClass index[entry]
	add := func(name string, object Object, mark landmark) {
		e := entry{mark, ""}
		if object.ID != "" {
			e.id = "#" + object.ID
		}
		byName.add(name, e)
		byID.add(e.id, e)
		byClass.add(object.Class, e)
	}
	for i, c := range s.Colliders {
		add(c.Name, c.Object, landmark{collider: i})
	}
	for _, place := range s.Places {
		add(place.Name, place.Object, landmark{noCollider, place.At, place.Deck})
	}
	for _, node := range cmp.Or(s.Waypoints, &Graph{}).Nodes {
		if len(byName.exact[node.Name]) == 0 {
			add(node.Name, Object{}, landmark{noCollider, node.At, ""})
		}
	}
	name = source.Clean(name)
	for _, among := range []index[entry]{byName, byID, byClass} {
		switch found := among.find(name); {
		case len(found) == 1 && found[0].collider != noCollider:
			return s.Colliders[found[0].collider].Shape.Centroid(), found[0].collider, nil
		case len(found) == 1:
			return found[0].at, noCollider, nil
		case len(found) > 1:
			var ids []string
			for _, e := range found {
				ids = append(ids, e.id)
			}
			cure := "give a point"
			if slices.Max(ids) != "" {
				cure = "give one by its id: " + source.List(ids)
			}
			return geom.Vec{}, noCollider, fmt.Errorf("scenario: %d things are named %s; %s", len(found), source.Quote(name), cure)
		}
	}
	return geom.Vec{}, noCollider, fmt.Errorf("scenario: no collider or place is named %s; %s", source.Quote(name), source.Suggest(name, slices.Concat(byName.names, byClass.names)))
}
