package scenario_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/scenario"
)

// cellObject returns an object that fills one cell of a tmx.
func cellObject(x, y int, attributes, properties string) string {
	return fmt.Sprintf(`<object x="%d" y="%d" width="10" height="10" %s>%s</object>`, 10*x, 10*y, attributes, properties)
}

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
}

// market has a row of tiles, and two rows of objects.
var market = tmx(tileset(`
	<tile id="1" class="Rock">`+property("hard", "true")+`</tile>
	<tile id="2"><objectgroup><object name="trunk" type="wood" x="2" y="2" width="6" height="6"/></objectgroup></tile>`) +
	tileLayer("Ground", 1, 2, 3, 5) + `<group name="Town"><objectgroup name="Things" visible="0">` +
	cellObject(0, 1, `name="Inn" type="WALL"`, property("hard", "false")) +
	cellObject(1, 1, `name="Pond" class="water"`, property("depth", "2.0")) +
	cellObject(2, 1, `name="Stall 1" type="ROAD"`, property("hard", "")) +
	cellObject(3, 1, `name="Stall 2"`, `<properties><property name="body" type="class">`+property("mode", "Fixed")+`</property></properties>`) +
	`</objectgroup><objectgroup name="Yard" class="pen">` + property("hard", "true") +
	cellObject(0, 2, "", "") + cellObject(1, 2, `type="gate"`, property("hard", "False")) + `</objectgroup></group>`)

func TestSelectorsPick(t *testing.T) {
	for text, want := range map[string]string{
		"ground":                             "#### .... ....",
		"THINGS":                             ".... #### ....",
		"Town":                               ".... #### ##..",
		"town/yard":                          ".... .... ##..",
		"Ground,Yard":                        "#### .... ##..",
		"class=wall,WATER":                   ".... ##.. ....",
		"class=rock":                         ".#.. .... ....",
		"class=wood":                         "..#. .... ....",
		"class=pen":                          ".... .... #...",
		"name=stall*":                        ".... ..## ....",
		"name=trunk":                         "..#. .... ....",
		"property=HARD":                      ".#.. ..#. #...",
		"layer=Things,property=hard":         ".... ..#. ....",
		"property=hard=false":                ".... #... .#..",
		"property=depth=2":                   ".... .#.. ....",
		"property=depth,value=1,2":           ".... .#.. ....",
		"property=body.mode=fixed":           ".... ...# ....",
		"property=mode":                      ".... ...# ....",
		"tileset=set":                        "#### .... ....",
		"tile=0,4":                           "#..# .... ....",
		"tile=1-2":                           ".##. .... ....",
		"tile=2-":                            "..## .... ....",
		"shapes=true":                        "..#. .... ....",
		"Town,except,class=ROAD,except,Yard": ".... ##.# ....",
		"none":                               ".... .... ....",
	} {
		assert.Equal(t, want, sketch(t, mustParse(t, market, solid(t, text))), text)
	}
}

func TestFloorsAndRegionsFromALevel(t *testing.T) {
	regions, err := scenario.ParseRegionSelectors("Things,cost=2", "class=ROAD,cost=0.5,kind=road")
	require.NoError(t, err)
	s := mustParse(t, market, scenario.Options{Floor: selectors(t, "Town"), Regions: regions})
	assert.Equal(t, "#### .... ..##", sketch(t, s), "what is floor or a region is not guessed solid")
	var costs []float64
	for _, p := range points(0.5, 1.5, 2.5, 1.5, 0.5, 2.5) {
		costs = append(costs, spaceOf(t, s).CostAt(p, nil))
	}
	assert.Equal(t, []float64{2, 0.5, 1}, costs)
	assert.Contains(t, s.Notes, `region of cost 0.5: 1 object of layer "Town/Things", by class=ROAD`)
}

func TestSelectorThatMatchesNothingListsWhatThereIs(t *testing.T) {
	const inventory = `the level has the layers: "Ground", "Town", "Town/Things", "Town/Yard"; ` +
		`classes: "ROAD", "Rock", "WALL", "gate", "pen", "water", "wood"; properties: "body", "body.mode", "depth", "hard"; tilesets: "set"`
	_, err := parse(market, solid(t, "class=lava"))
	assert.EqualError(t, err, "scenario: test: nothing matches the solid selector class=lava; "+inventory)
	_, err = parse(market, solid(t, "Ground", "Thigns"))
	assert.ErrorContains(t, err, `which the level lacks (did you mean "Things"?)`)
	_, err = parse(tmx(objectLayer(`<object><point/></object>`)), scenario.Options{Floor: selectors(t, "o")})
	assert.ErrorContains(t, err, "floor has no area")
}

func TestSelectorText(t *testing.T) {
	for text, want := range map[string]scenario.Selector{
		"Walls":                    {Layer: []string{"Walls"}},
		" Layer = a , CLASS=b|c,d": {Layer: []string{"a"}, Class: []string{"b", "c", "d"}},
		`a\,b\=c\|d\\`:             {Layer: []string{`a,b=c|d\`}},
		"property=a=b|c=d":         {Property: []string{"a=b", "c=d"}},
		"name=except|except":       {Name: []string{"except", "except"}},
		"layer=none":               {Layer: []string{"none"}},
		"tile=4,6-9,16-,shapes=1":  {Tile: []scenario.TileRange{{4, 4}, {6, 9}, {16, math.MaxInt}}, Shapes: true},
		"value=1,except,tileset=t": {Value: []string{"1"}, Except: []scenario.Selector{{Tileset: []string{"t"}}}},
	} {
		assert.Equal(t, []scenario.Selector{want}, selectors(t, text), text)
		assert.Equal(t, []scenario.Selector{want}, selectors(t, want.String()), text)
	}
	assert.Nil(t, selectors(t))
	assert.Equal(t, []scenario.Selector{}, selectors(t, "none"))

	road := scenario.RegionSelector{scenario.Selector{Class: []string{"a"}, Except: []scenario.Selector{{Shapes: true}}}, 0.5, "wet, stony"}
	parsed, err := scenario.ParseRegionSelectors(road.String())
	require.NoError(t, err)
	assert.Equal(t, []scenario.RegionSelector{road}, parsed)
}

func TestBadSelectorText(t *testing.T) {
	for text, want := range map[string]string{
		"clas=WALL":       `scenario: the selector "clas=WALL": unknown key "clas"; did you mean "class"?`,
		"":                "needs a name",
		"tile=9-4":        `IDs such as 7`,
		"Walls,except":    "needs terms after it",
		"Walls,cost=2":    `unknown key "cost"`,
		"class=a,class=b": "given twice",
	} {
		_, err := scenario.ParseSelectors(text)
		assert.ErrorContains(t, err, want)
	}
	_, err := scenario.ParseRegionSelectors("Mud")
	assert.ErrorContains(t, err, `needs a "cost" or a "kind"`)
}
