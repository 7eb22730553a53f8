package main

import (
	"crypto/x509"
	"os"
	"strings"
	"testing"
)

func TestTheDockerfileAgrees(t *testing.T) {
	dockerfile, err := os.ReadFile("../../../deploy/Dockerfile")
	if err != nil {
		t.Fatal(err)
	}
	image, err := assemble([]byte("program"), "arm64")
	if err != nil {
		t.Fatal(err)
	}
	file, err := image.ConfigFile()
	if err != nil {
		t.Fatal(err)
	}
	config := file.Config
	for _, want := range []string{"USER " + config.User, "ENV " + config.Env[0], `ENTRYPOINT ["` + config.Entrypoint[0] + `"]`, rootsPath} {
		if !strings.Contains(string(dockerfile), want) {
			t.Errorf("the Dockerfile lacks %s", want)
		}
	}
}

func TestRootsCanBeRead(t *testing.T) {
	if !x509.NewCertPool().AppendCertsFromPEM(roots()) {
		t.Error("the file holds no certificate")
	}
}
