package module

// HasBackend reports whether the module has a backend or a cloud block.
func (m *Module) HasBackend() bool { return m.isRoot() }
