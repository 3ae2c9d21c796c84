package rewrite

// ReadFile returns a file that the configuration reads, such as a template.
// Every pass of a run gets the same content.
func (p *Pass) ReadFile(path string) (string, error) { return p.Deployments.ReadAsset(path) }
