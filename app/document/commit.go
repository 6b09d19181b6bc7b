package document

import (
	"context"
	"fmt"
	"io/fs"
	"path"

	"github.com/scenescope/scenescope/internal/gitfs"
)

// AtCommit is the origin as it was in a git commit, with all the files of its project. It can be read until release is
// called.
func (o Origin) AtCommit(ctx context.Context, revision string) (old Origin, release func(), err error) {
	repository, err := gitfs.Find(ctx, o.Dir)
	if err != nil {
		return old, nil, err
	}
	project, err := repository.Path(o.Dir)
	if err != nil {
		return old, nil, err
	}
	tree, err := repository.At(ctx, revision)
	if err != nil {
		return old, nil, err
	}
	old.Res = o.Res
	old.Files, err = fs.Sub(tree, project)
	if _, missing := fs.Stat(tree, path.Join(project, o.Res[len(resPrefix):])); err != nil || missing != nil {
		tree.Close()
		return old, nil, fmt.Errorf("%s is not in %s", o.Res, revision)
	}
	return old, tree.Close, nil
}

// Build reads and builds the scene, with no document around it.
func (o Origin) Build(ctx context.Context, runtime bool) (*Result, error) {
	project, file, err := o.Read()
	if err != nil {
		return nil, err
	}
	return NewPipeline().Run(ctx, Request{Project: project, File: file, Runtime: runtime})
}
