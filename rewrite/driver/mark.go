package driver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/transforms"
)

// Mark makes a resource be replaced when a value changes, with the usual diff and question.
func Mark(ctx context.Context, c Console, request Request, mark transforms.Mark, options WriteOptions) (Status, error) {
	request.Instead, request.OneModule = new(mark.Transform()), true
	tree, err := lock("mark", request)
	if err != nil {
		return Failed, err
	}
	defer tree.Unlock()
	p, err := Propose(ctx, request, nil)
	if err != nil {
		return Failed, err
	}
	if len(p.modules) == 0 {
		return Failed, fmt.Errorf("%s holds no module, or is excluded. Give the directory that declares %s", request.paths()[0], mark.Address)
	}
	for _, item := range p.modules[0].Items {
		if item.Grade == rewrite.GradeManual {
			return Failed, errors.New(fmt.Sprintf("%s:%d: cannot mark %s: ", p.tree.Show(item.Place.Path), item.Place.Line(), mark.Address) + item.Message)
		}
	}
	if result := p.modules[0]; len(result.Items)+len(result.Problems) == 0 {
		c.Out.Say("Nothing to change: " + mark.Address + " already watches " + strings.Join(mark.On, " and ") + ", or a comment or an exclusion keeps tfmend from it.")
		return Done, nil
	}
	return p.offer(ctx, c, tree, options)
}
