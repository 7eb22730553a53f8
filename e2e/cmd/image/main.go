// Command image packs a Linux build of countersign into an image archive, without Docker.
// The image has the files, user and entry point that deploy/Dockerfile gives it.
package main

import (
	"archive/tar"
	"bytes"
	"debug/buildinfo"
	"encoding/pem"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

const (
	nonRoot    = 65532
	binaryPath = "usr/local/bin/countersign"
	rootsPath  = "etc/ssl/certs/ca-certificates.crt"
	auditPath  = "var/lib/countersign/audit/"
)

func main() {
	binary := flag.String("binary", "bin/linux/countersign", "a build for Linux, made with CGO_ENABLED=0")
	tag := flag.String("tag", "countersign:dev", "the image's name")
	out := flag.String("out", "bin/image.tar", "the archive to write")
	flag.Parse()
	log.SetFlags(0)
	if err := write(*binary, *tag, *out); err != nil {
		log.Fatal("image: ", err)
	}
}

func write(binary, tag, out string) error {
	reference, err := name.NewTag(tag)
	if err != nil {
		return err
	}
	arch, err := architecture(binary)
	if err != nil {
		return err
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	image, err := assemble(program, arch)
	if err != nil {
		return err
	}
	return tarball.WriteToFile(out, reference, image)
}

// architecture refuses a binary that could not start in an image with no C library.
func architecture(binary string) (string, error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", err
	}
	built := make(map[string]string)
	for _, setting := range info.Settings {
		built[setting.Key] = setting.Value
	}
	if built["GOOS"] != "linux" || built["CGO_ENABLED"] != "0" {
		return "", fmt.Errorf("%s was not built with GOOS=linux and CGO_ENABLED=0", binary)
	}
	return built["GOARCH"], nil
}

func assemble(program []byte, arch string) (v1.Image, error) {
	files, err := archive(program)
	if err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromOpener(
		func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files)), nil }, tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: arch, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{"/" + binaryPath},
			Env:        []string{"PATH=/usr/local/bin"},
			User:       fmt.Sprintf("%d:%[1]d", nonRoot),
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, layer)
}

// archive dates nothing, so the same program gives the same image.
func archive(program []byte) ([]byte, error) {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, file := range []struct {
		path    string
		mode    int64
		owner   int
		content []byte
	}{
		{rootsPath, 0o644, 0, roots()},
		{binaryPath, 0o755, 0, program},
		{auditPath, 0o755, nonRoot, nil},
	} {
		header := tar.Header{Name: file.path, Mode: file.mode, Uid: file.owner, Gid: file.owner, Size: int64(len(file.content))}
		if err := w.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := w.Write(file.content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

// roots are Mozilla's, not the build machine's, which may trust a proxy.
// Those trusted only under a condition are left out, as a PEM file cannot state one.
func roots() []byte {
	var file []byte
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			file = append(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return file
}
