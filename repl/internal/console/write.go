package console

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile gives the file at path its new content at once, or leaves it as it
// was. A link is followed, and an existing file keeps its permissions.
func WriteFile(path string, content []byte) error {
	err := writeFile(path, content)
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil { // the path in err may be the temporary one
		err = cause
	}
	return Errorf("cannot write %s: %v", path, err)
}

func writeFile(path string, content []byte) error {
	old, err := os.Stat(path)
	if err != nil || !old.Mode().IsRegular() {
		// There is nothing to lose, or it is a device or a pipe, which must not be replaced.
		return os.WriteFile(path, content, 0o666)
	}
	if old.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".thus-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(content)
	if err := cmp.Or(err, draft.Chmod(old.Mode().Perm()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
