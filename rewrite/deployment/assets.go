package deployment

// ReadAsset returns a file that a configuration reads, such as a template.
func (x *Index) ReadAsset(path string) (string, error) { return x.loader.ReadAsset(path) }
