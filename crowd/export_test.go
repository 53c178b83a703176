package crowd

// Rules names each rule of right of way.
var Rules = map[string]rule{
	"give way": ruleGiveWay, "inherit": ruleInherit, "keep right": ruleKeepRight, "skirt": ruleSkirt, "shove": ruleShove,
	"back out": ruleBackOut, "cornered": ruleCornered, "bypass": ruleBypass, "detour": ruleDetour,
	"keep lane": ruleKeepLane, "take turns": ruleTakeTurns, "clear the mouth": ruleClearMouth, "clear the exit": ruleClearExit, "trade": ruleTrade,
}

// AllRules is the union of the rules that there are.
const AllRules = lastRule<<1 - 1

// Waive takes a rule out.
func (c *Crowd) Waive(name string) {
	c.waived |= Rules[name]
	c.traffic.NoLanes, c.traffic.NoClearing = !c.obeys(ruleKeepLane), !c.obeys(ruleClearMouth)
}

// Lagging counts the meshes and planners that have yet to take in an edit.
func (c *Crowd) Lagging() (count int) {
	for _, p := range c.paths.Planners {
		if p.Version != c.intake.version {
			count++
		}
	}
	return count
}

// ActLarge has a crowd react as a large one does.
func (c *Crowd) ActLarge() { c.extras = largeCrowd }

// Thinking counts the agents that did not coast through the last tick.
func (c *Crowd) Thinking() int { return c.thinkers }
