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
func (c *Crowd) Waive(name string) { c.waived |= Rules[name] }

// Granted sums the work that planners have had toward taking in an edit.
func (c *Crowd) Granted() (work int64) {
	for _, p := range c.planners {
		work += p.granted
	}
	return work
}

// Lagging counts the planners that have yet to take in an edit.
func (c *Crowd) Lagging() (count int32) {
	for _, p := range c.planners {
		count += min(p.lag, 1)
	}
	return count
}
