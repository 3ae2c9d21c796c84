package templatefile

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

// checkFiles makes the finding manual if the apply may write a file that the
// template reads. The data source could wait for that; a local reads it in the plan.
func (r *renderer) checkFiles() {
	const nextStep = ", and a local reads its file in the plan; render the text that is written with templatestring() instead"
	readsMore := slices.ContainsFunc(r.sources, func(s source) bool { return s.ReadsFiles })
	if r.paths == nil && !readsMore {
		return
	}
	for _, path := range r.paths {
		for e := range r.Pass.Flow.Expand(path) {
			if ref, ok := module.RefAt(e); ok && ref.Address.IsResource() {
				r.Raise(rewrite.GradeManual, r.At, "the path of its template comes from "+ref.Address.String()+nextStep)
			}
		}
		for _, writer := range r.writersOf(r.Pass.Constants.Files(path)) {
			r.Raise(rewrite.GradeManual, writer.Header, writer.Address.String()+" writes its template"+nextStep)
		}
	}
	for _, entry := range r.DependsOn() {
		if r.unseen != "" || r.mayWriteFiles(entry.Address) {
			r.Raise(rewrite.GradeManual, entry.Range(), "it waits for "+entry.Address.String()+
				", which may write a file that it reads, and a local cannot wait; if it writes none, move the depends_on to what uses the result, and run again")
		}
	}
}

func (r *renderer) writersOf(files []string) []*module.Decl {
	m := r.Pass.Module
	return slices.DeleteFunc(slices.Concat(m.Resources("local_file"), m.Resources("local_sensitive_file")), func(writer *module.Decl) bool {
		return !slices.ContainsFunc(r.Pass.Constants.Files(writer.Get("filename")), func(file string) bool { return slices.Contains(files, file) })
	})
}

// fileWriters are the providers whose resources or data sources act on the machine that runs the engine.
var fileWriters = []string{"archive", "external", "local", "null", "shell", "template", "terraform"}

func (r *renderer) mayWriteFiles(address addr.Address) bool {
	d := r.Pass.Module.Lookup(address)
	if d == nil || address.Kind == addr.KindModule {
		return true
	}
	return address != addr.Data(Schema.Type, address.Name) && slices.Contains(fileWriters, address.Provider()) || len(d.Nested("provisioner")) > 0
}
