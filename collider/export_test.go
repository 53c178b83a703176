package collider

// Rebuilt says why the space was not derived from an earlier one, or is nil if it was.
func (s *Space) Rebuilt() error { return s.ground.rebuilt }

// Patched reports whether the space was derived from an earlier one.
func (s *Space) Patched() bool { return s.ground.rebuilt == nil }

// WorldFormat is the envelope of a save.
var WorldFormat = worldFormat

// Validate checks the space's meshes.
func (s *Space) Validate() error {
	if banks := s.ground.banks; banks != nil {
		if err := banks.Validate(); err != nil {
			return err
		}
	}
	return s.ground.mesh.Validate()
}
