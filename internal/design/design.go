// Package design carries what loading learns about a level, beyond its world, to the
// review. Games need none of it, so it is no part of package scenario's API.
package design

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
)

// A Carrier is embedded in a scenario, and holds its Level out of users' sight.
type Carrier struct{ level Level }

func (c *Carrier) carried() *Level { return &c.level }

// Of returns the Level of a scenario.
func Of(scenario interface{ carried() *Level }) *Level { return scenario.carried() }

// A Level is what is known of one map.
type Level struct {
	// Watched are the files and folders in which a change may change the load.
	Watched []string
	// AutomapRules marks a Tiled map that holds rules for automapping, and is no level to play.
	AutomapRules bool
	// MultiAgent marks a Moving AI .scen whose trips look meant to be made at once.
	MultiAgent bool
	// Paint is nil for a scenario with no level.
	Paint Paint
	// Taken says what was taken from the level in each role, and Doubts what was not but might be solid.
	Taken  []string
	Doubts []Doubt
	// Told is set if selectors say what is solid, outside a game's file. Doubts then have no say in the verdict.
	Told bool
	// Ground is the name of the storey that is the ground, or "".
	Ground string
	// Warps are those that lead to another map of the game, or nowhere.
	Warps []Warp
	// FailOn and Accepted are the scenario file's.
	FailOn   []string
	Accepted []Acceptance
	// Game is shared by the maps of a file that has several. It is nil for a lone level.
	Game *Game
	// Partial is set if the game has other maps, which were not asked for.
	Partial bool
	// Draft is set in the options of a load whose file is not written yet. It is that file's text.
	Draft string
}

// A Doubt is some things of a level that were not taken as solid, but might be.
type Doubt struct {
	// What counts them, as in: 269 objects of layer "Trees". Selector picks them.
	What, Selector string
	// Unread, unless empty, names what says that they block in a way that can't be read.
	Unread string
	Count  int
	// Samples are where some of them stand.
	Samples []Spot
}

// A Spot is a point on the ground or on a deck.
type Spot struct {
	At   geom.Vec
	Deck string
}

// A Warp takes whoever touches a place to another map.
type Warp struct {
	// Place is an index of the scenario's places, and Map of the game's maps.
	Place, Map int
	To         Spot
	// Entry names what stands there.
	Entry string
	// Problem, unless empty, says why it leads nowhere. Unsure is set if that may well be no fault.
	Problem string
	Unsure  bool
}

// A Game is what holds for all maps of one file.
type Game struct {
	Name, File string
	// Started is set if the file says that the game starts in the first map, and Start if it names an entry there.
	Started bool
	Start   *Spot
	// Choices has, for a draft, the selectors that pick just what was guessed, by their key in the file.
	Choices map[string][]Choice
	// Inventory lists, for a draft, what else a selector could name.
	Inventory []string
}

// A Choice is a selector, with what it picks and the clue for that.
type Choice struct{ Selector, Why string }

// An Acceptance says that some findings are intended. All that it gives must match.
type Acceptance struct {
	// Kinds, Maps and Names match in any letter case, and * stands for any text. A name may be "#" and an object's ID.
	Kinds, Maps, Names []string
	// At is a point of the ground that a finding is about, or nil.
	At  *geom.Vec
	Why string
	// Place is where it stands in the file.
	Place string
}

// Paint tells a level's ground from the void about it.
type Paint interface {
	// Painted is false where a Tiled map has no tile but those of wholly solid layers.
	// If the map's ground is not painted with tiles at all, and in other formats, it is true everywhere.
	Painted(ground geom.Vec) bool
}

var extensions = []string{".json", ".jsonc", ".tmx", ".tmj", ".ldtk", ".world", ".geojson", ".map", ".scen"}

// HasExtension reports whether a file's name ends as those of scenarios and levels
// do. It serves to scan a folder, so it leaves out images, which are seldom masks.
func HasExtension(name string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// Fits reports whether there are no patterns, or any name fits any of them. Letter case does not count, and * stands for any text.
func Fits(patterns []string, names ...string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
		wild := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
		fits, err := regexp.Compile("(?is)^" + wild + "$")
		return err == nil && slices.ContainsFunc(names, fits.MatchString)
	})
}
