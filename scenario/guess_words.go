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
	// harmless is for a sensor or a coin, which has a body and yet is passable.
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
	for word := range strings.FieldsSeq(words) {
		set.add(word, strings.TrimSuffix(word, "s")) // As in a name, where "boss" becomes "bos".
	}
	return set
}

var (
	certainWords = wordSet(`collision collider collide collidable colliding solid obstacle obstruction
		blocked blocking blocker impassable unpassable unwalkable nonwalkable`)
	likelyWords  = wordSet("wall barrier")
	walkingWords = wordSet("walkable passable")
	// passableWords name what is walked on or through, though it often shares a layer with obstacles.
	passableWords = wordSet("road path floor ground bridge ladder stair spawn navmesh highway")
	fillerWords   = wordSet("area zone point layer tile open closed shut locked")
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
	// actorWords name what has a hitbox, and yet does not stay in the way.
	actorWords = wordSet("player hero coin gem pickup collectible collectable powerup loot enemy enemie monster mob boss")
	// itemWords do so too, unless a property says otherwise.
	itemWords = wordSet("item key heart potion star")
	// lightWords name what may be blocked while walking is not, and stepWords walking itself.
	lightWords = wordSet("view sight vision visibility los fov light lighting shadow projectile bullet camera")
	stepWords  = wordSet("walk walking move movement player")
	// sideWords make a property of blocking hold for one side of a tile.
	sideWords = wordSet("up down left right north south east west top bottom")

	doorWords   = wordSet("door")
	bridgeWords = wordSet("bridge footbridge plank pier jetty")
	// terrainWords name the layers in which what is solid lies flat.
	terrainWords = wordSet("ground water terrain floor river")
	stairWords   = wordSet("stair staircase stairway ladder lift elevator")
	warpWords    = wordSet("warp teleport teleporter portal transition")
	exitWords    = wordSet("door exit entrance stair ladder gate trigger")
	// bulkyWords name what mostly stands in the way, and overheadWords the layers under which one walks.
	bulkyWords    = wordSet("house building tree rock boulder water lake river ocean lava cliff mountain fence hedge furniture pillar crate barrel")
	overheadWords = wordSet("above over overlay overhead foreground fg front roof canopy")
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

// noun returns the word that says what a thing is. That is the last: a "dirt road" is a road, and a "bridge rail" no bridge.
func noun(name string) (last string) {
	for _, word := range words(name) {
		if !fillerWords[word] && (!sideWords[word] || last == "") && len(word) > 1 {
			last = word
		}
	}
	return last
}

// isOneSided reports whether the words of a name speak of blocking in one direction only.
func isOneSided(found []string) bool {
	joined := strings.Join(found, "")
	blocks := certainWords.holdsAny(found) || walkingWords.holdsAny(found) || slices.Contains(found, "block")
	return blocks && sideWords.holdsAny(found) || strings.Contains(joined, "oneway") || slices.Contains([]string{"enterfrom", "exitfrom", "ledge"}, joined)
}

// isAboutLight reports whether the words of a name speak of blocking something else than walking.
func isAboutLight(found []string) bool {
	return lightWords.holdsAny(found) && !stepWords.holdsAny(found)
}

func judgeName(name string) verdict {
	found, last := words(name), noun(name)
	denied := denialWords.holdsAny(found)
	switch {
	case eventWords[last], (actorWords[last] || itemWords[last]) && !certainWords.holdsAny(found) && !likelyWords.holdsAny(found):
		return harmless
	case isAboutLight(found) && !passableWords[last]:
		return silent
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
	case !solid && !walkingWords.holdsAny(found) || tuningWords.holdsAny(found) || isAboutLight(found) || isOneSided(found):
		return silent
	}
	isOn := property.IsClass || anyValue(func(value string) bool { return !offValues[value] })
	if on := isOn != denialWords.holdsAny(found); on == solid {
		return certain
	}
	return passable
}
