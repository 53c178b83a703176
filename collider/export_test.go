package collider

// Patched reports whether the space was derived from an earlier one.
func (s *Space) Patched() bool { return s.ground.rebuilt == nil }
