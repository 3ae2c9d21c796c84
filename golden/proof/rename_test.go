package proof

import "testing"

func TestProofOfRenames(t *testing.T) {
	onEngines(t, "rename", func(tr *tree) {
		tr.apply(".", "-var=size=2", "-var=word=a")
		const size, word = "TF_VAR_size=2", "TF_VAR_word=a,b" // so both plans create an instance
		manifest := tr.read(".terraform/modules/modules.json")
		for _, rename := range []string{"module.db module.store", "output.name output.title", "var.size var.length"} {
			tr.run(0, "rename "+rename+" --yes --verify", size, word).says("1 proven")
			tr.run(0, "undo --yes")
			tr.isUntouched()
		}
		if tr.read(".terraform/modules/modules.json") != manifest {
			tr.t.Error("the proof has changed the installed modules")
		}

		// The caller hands on the whole module, so one of its outputs changes.
		tr.run(1, "rename output.name output.title pet --yes --verify", size, word).says("module.db is used whole", "output.whole: update", "The files are back")
		tr.isUntouched()
		tr.run(0, "rename var.size var.length --yes --verify -- -var size=2", word).says("1 proven")
	})
}
