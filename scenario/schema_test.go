package scenario_test

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/scenario/internal/keys"
)

const schemaFile = "scenario.schema.json"

// keysOf gives the reader's keys for each definition of the schema; "" is the whole file.
var keysOf = map[string][]string{
	"": keys.Scenario, "level": keys.Level, "selector": keys.Selector, "regionSelector": keys.RegionSelector,
	"shape": keys.Shape, "collider": keys.Collider, "region": keys.Region, "link": keys.Link, "place": keys.Place,
	"trip": keys.Trip, "expectation": keys.Expect, "group": keys.Group, "event": keys.Event,
	"graph": keys.Graph, "node": keys.Node, "edge": keys.Edge, "floor": keys.Floor, "formation": keys.Formation,
	"orders": keys.Order, "effect": keys.Effect,
	"solidSelector": keys.SolidSelector, "linkSelector": keys.LinkSelector, "levelExpectation": keys.LevelExpect,
	"deck": keys.Deck, "seam": keys.Seam, "start": keys.Start, "acceptance": keys.Accept,
}

func TestSchemaHasTheReadersKeys(t *testing.T) {
	type definition struct {
		Properties           map[string]struct{ Description string }
		AdditionalProperties *bool
		Definitions          map[string]definition
	}
	data, err := os.ReadFile(schemaFile)
	require.NoError(t, err)
	var root definition
	require.NoError(t, json.Unmarshal(data, &root))
	root.Definitions[""] = root
	assert.Subset(t, slices.Collect(maps.Keys(root.Definitions)), slices.Collect(maps.Keys(keysOf)))
	for name, d := range root.Definitions {
		assert.ElementsMatch(t, keysOf[name], slices.Collect(maps.Keys(d.Properties)), name)
		for key, property := range d.Properties {
			assert.NotEmpty(t, property.Description, "%s.%s", name, key)
			assert.Equal(t, new(false), d.AdditionalProperties, name)
		}
	}
}

func version1Text(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/version1/" + name)
	require.NoError(t, err)
	data = regexp.MustCompile(`(?m)(^|\s)//.*`).ReplaceAll(data, nil)
	return strings.ReplaceAll(string(data), "../levels/", "")
}

func manual(t *testing.T) (text string) {
	for _, page := range []string{"scenario-format.md", "importing-levels.md", "games.md"} {
		data, err := os.ReadFile("../docs/" + page)
		require.NoError(t, err)
		text += string(data)
	}
	return text
}

func TestEveryKeyIsInTheSamplesAndTheManual(t *testing.T) {
	var all string
	for _, name := range version1Names {
		all += version1Text(t, name)
	}
	pages := manual(t)
	for _, list := range keysOf {
		for _, key := range list {
			assert.True(t, strings.Contains(all, `"`+key+`":`), "no sample has %q", key)
			assert.True(t, strings.Contains(pages, "`"+key+"`"), "the manual lacks %q", key)
		}
	}
}

// mutants calls visit once for each change to a document: each value replaced
// by each of the others, each key dropped, and a stray key in each object.
func mutants(value any, others []any, set func(any), visit func()) {
	for _, other := range others {
		set(other)
		visit()
	}
	set(value)
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			mutants(item, others, func(v any) { value[i] = v }, visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			member := value[key]
			delete(value, key)
			visit()
			mutants(member, others, func(v any) { value[key] = v }, visit)
		}
		value["stray"] = 1.0
		visit()
		delete(value, "stray")
	}
}

// The reader forgives more than the schema, and checks more than a schema can.
// But no fault that it finds in a single key or value may pass the schema.
func TestSchemaAgreesWithTheReader(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	require.NoError(t, err)
	beyondASchema := []string{
		"named", "a max is under its min", "a width and a height over 0", "there is no waypoint", "can't read", `"tile" needs IDs`,
		"nothing matches", "which the level lacks", `a region needs a "cost"`, "has no area", `"color" needs "dark"`, "give each a slot", "which [0, 0] is not",
		"no piece of the outline", "two different points", "no map is at", "has no entry", "needs a \"kind\", a", "names no map", "its own deck", "is no line", "outline of no deck",
	}
	folder, tried, refused := samples(t).fs(), 0, 0
	for _, name := range version1Names {
		var document, rewritten any
		require.NoError(t, json.Unmarshal([]byte(version1Text(t, name)), &document))
		require.NoError(t, json.Unmarshal([]byte(written(t, version1(t, name))), &rewritten))
		require.NoError(t, schema.Validate(document), name)
		require.NoError(t, schema.Validate(rewritten), name)

		mutants(document, []any{"word", -1.0, 0.0, 2.5, true, []any{}, map[string]any{}}, func(v any) { document = v }, func() {
			// Only a soak tries every mutant.
			if tried++; *soak == 1 && tried%10 != 0 {
				return
			}
			text, err := json.Marshal(document)
			require.NoError(t, err)
			folder["s.json"] = &fstest.MapFile{Data: text}
			_, err = scenario.Load(folder, "s.json", scenario.Options{})
			if err != nil && !slices.ContainsFunc(beyondASchema, func(part string) bool { return strings.Contains(err.Error(), part) }) {
				refused++
				assert.Error(t, schema.Validate(document), "only the reader refuses: %v", err)
			}
		})
	}
	least := 1000
	if *soak == 1 {
		least /= 10
	}
	assert.Greater(t, refused, least)
}

func TestScenariosInTheManualLoad(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```json(.*?)```").FindAllStringSubmatch(manual(t), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		var document any
		require.NoError(t, json.Unmarshal([]byte(block[1]), &document))
		assert.NoError(t, schema.Validate(document))
		if strings.Contains(block[1], `"maps"`) {
			continue // Its maps are made up.
		}
		assert.Empty(t, samples(t).with("s.json", block[1]).mustLoad(t, "s.json", scenario.Options{}).Warnings)
	}
}
