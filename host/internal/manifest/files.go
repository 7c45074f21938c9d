package manifest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/motorpool/motorpool/host/internal/textfile"
)

var errOutside = errors.New("the path leaves the resource's folder")

// Load reads the resource in a folder on disk.
func Load(dir string) (*Resource, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return nil, err
	}
	return Read(confined(root), filepath.Base(absolute))
}

// confined is a folder that no symbolic link leads out of.
type confined string

func (root confined) Open(name string) (fs.File, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(string(root), filepath.FromSlash(name)))
	if err != nil {
		return nil, err
	}
	if relative, err := filepath.Rel(string(root), target); err != nil || !filepath.IsLocal(relative) {
		return nil, errOutside
	}
	return os.Open(target)
}

func (r *reader) script(file string) (Script, error) {
	name := path.Join(r.folder, file)
	data, err := fs.ReadFile(r.files, file)
	if errors.Is(err, fs.ErrNotExist) {
		return Script{}, fmt.Errorf("%s: %w (letter case counts)", name, fs.ErrNotExist)
	} else if err != nil {
		return Script{}, fmt.Errorf("%s: %w", name, err)
	}
	source, err := textfile.Decode(name, data)
	return Script{name, source}, err
}

func (r *reader) addScripts(scripts *[]Script, pattern string) error {
	files, err := r.expand(pattern)
	if err != nil {
		return fmt.Errorf("%q: %w", pattern, err)
	}
	if len(files) == 0 {
		r.Unmatched = append(r.Unmatched, pattern)
	}
	for _, file := range files {
		script, err := r.script(file)
		if err != nil {
			return err
		}
		*scripts = append(*scripts, script)
	}
	return nil
}

// expand lists the files that a path or a glob names, in order of name.
func (r *reader) expand(pattern string) (files []string, err error) {
	pattern = path.Clean(strings.ReplaceAll(pattern, `\`, "/"))
	if !fs.ValidPath(pattern) || strings.Contains(pattern, ":") || pattern[0] == '@' {
		return nil, errOutside
	}
	if !strings.ContainsAny(pattern, "*?") {
		return []string{pattern}, nil
	}
	wildcards := strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)
	glob := regexp.MustCompile("(?i)^" + wildcards.Replace(regexp.QuoteMeta(pattern)) + "$")
	err = fs.WalkDir(r.files, ".", func(file string, entry fs.DirEntry, err error) error {
		hidden := strings.Contains("/"+file, "/.")
		if err == nil && !entry.IsDir() && !hidden && file != FileName && glob.MatchString(file) {
			files = append(files, file)
		}
		return err
	})
	return files, err
}
