package scenario

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A verdict is what a name or a property says about being solid.
type verdict uint8

const (
	silent verdict = iota
	// harmless is for a sensor, which has a body and yet is passable.
	harmless
	passable
	// likely is for words such as "wall", which also name mere art.
	likely
	certain
)

// A clue is a verdict and what it rests on.
type clue struct {
	verdict
	why string
	// merelyNamed marks a layer's name that suits art as well as colliders: "Walls" or "Obstacles", but not "Collision".
	merelyNamed bool
}

func wordSet(words string) nameSet {
	set := nameSet{}
	set.add(strings.Fields(words)...)
	return set
}

var (
	certainWords = wordSet(`collision collider collide collidable colliding solid obstacle obstruction
		blocked blocking blocker impassable unpassable unwalkable nonwalkable`)
	likelyWords  = wordSet("wall barrier")
	walkingWords = wordSet("walkable passable")
	// passableWords name what is walked on or through, though it often shares a layer with obstacles.
	passableWords = wordSet("road path floor ground bridge ladder stair spawn navmesh highway")
	fillerWords   = wordSet("area zone point layer tile")
	// artWords take away the meaning of "wall", as in "wall shadows".
	artWords    = wordSet("top shadow decor decoration deco detail background bg")
	denialWords = wordSet("no non not without prevent ignore disable disabled")
	// offValues switch a property off.
	offValues = wordSet("false 0 no off none passive sensor trigger preventcollision")
	// tuningWords make a property a setting of collisions, such as collisionMask, and no mark of them.
	tuningWords = wordSet("mask offset color colour sound damage on event script callback handler")
	// sceneWords name what stands in the way, and so also the pictures of it.
	sceneWords = wordSet("wall barrier obstacle obstruction")
	// eventWords name what is set off by walking into it.
	eventWords = wordSet("event trigger sensor cutscene script warp teleport teleporter")
	// switchWords name the member of a class that says what the class itself would.
	switchWords = wordSet("type mode kind enabled active value")
)

// compounds frees the words that are sure enough to be found inside others.
var compounds = strings.NewReplacer("collisions", " collision ", "collision", " collision ", "colliders", " collider ", "collider", " collider ")

// words splits a name such as "hasCollider2" or "NON_SOLID tiles" into lower-case singulars.
func words(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = r; unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	found := strings.Fields(compounds.Replace(spaced.String()))
	for i, word := range found {
		found[i] = strings.TrimSuffix(word, "s")
	}
	return found
}

func (s nameSet) holdsAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

func judgeName(name string) verdict {
	found := words(name)
	denied := denialWords.holdsAny(found)
	// The last word says what a thing is: a "dirt road" is passable, a "bridge rail" is not.
	last := ""
	for _, word := range found {
		if !fillerWords[word] {
			last = word
		}
	}
	switch {
	case eventWords[last]:
		return passable
	case eventWords.holdsAny(found) && !passableWords[last]:
		return silent
	case walkingWords.holdsAny(found) && denied:
		return certain
	case walkingWords.holdsAny(found), denied && (certainWords.holdsAny(found) || likelyWords.holdsAny(found)):
		return passable
	case certainWords.holdsAny(found):
		return certain
	case likelyWords.holdsAny(found) && !artWords.holdsAny(found):
		return likely
	case passableWords[last]:
		return passable
	}
	return silent
}

func isMerelyNamed(name string) bool {
	found := words(name)
	return sceneWords.holdsAny(found) && !slices.ContainsFunc(found, func(word string) bool { return certainWords[word] && !sceneWords[word] })
}

// judgeProperty knows switches such as collides, is_solid and walkable, and bodyType=static.
func judgeProperty(path string, property level.Property) verdict {
	found := words(path)
	// A member speaks for its class only if it is the class's switch: collision.type does, collision.friction does not.
	if own := words(path[strings.LastIndex(path, ".")+1:]); len(own) > 0 && !switchWords[own[0]] {
		found = own
	}
	anyValue := func(test func(string) bool) bool {
		return slices.ContainsFunc(property.Values, func(value string) bool { return test(source.Fold(value)) })
	}
	name := strings.TrimPrefix(strings.Join(found, " "), "i ") // That is "is", made singular.
	solid := certainWords.holdsAny(found) || name == "wall"
	switch {
	case (name == "sensor" || name == "trigger") && anyValue(func(value string) bool { return value == "true" }):
		return harmless
	case slices.Contains([]string{"body", "body type", "bodytype"}, name) && anyValue(func(value string) bool { return value == "static" }):
		return likely
	case !solid && !walkingWords.holdsAny(found) || tuningWords.holdsAny(found):
		return silent
	}
	isOn := property.IsClass || anyValue(func(value string) bool { return !offValues[value] })
	if on := isOn != denialWords.holdsAny(found); on == solid {
		return certain
	}
	return passable
}
