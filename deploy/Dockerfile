# From the repository's root: docker build --file deploy/Dockerfile --tag countersign:dev .
# `make image` lays out the same files without Docker; keep e2e/cmd/image in step with this.

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
ENV CGO_ENABLED=0 GOWORK=off
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /out/countersign ./cmd/countersign \
    && mkdir -p /out/state/audit

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/countersign /usr/local/bin/
# A named volume takes its owner from the folder that it is mounted over.
COPY --from=build --chown=65532:65532 /out/state /var/lib/countersign
ENV PATH=/usr/local/bin
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/countersign"]
