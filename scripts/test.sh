# The steps of `./build.sh test`, which sources this file.

step() { printf '\n== %s\n' "$*"; }

step "Speech program and models"
speech=()
if scripts/speech.sh; then
  speech=(scripts/speech.sh run) # adds the build tags and libraries
  for files in --model=base --model=tiny --voice=ljspeech --voice=john --voice=cori; do
    # The tests that need a missing model will say so.
    XDG_CACHE_HOME=$PWD/.cache/tests dist/bin/utilities speech install --yes "$files" >/dev/null || true
  done
elif [ "${CI:-}" = true ]; then
  exit 1
else
  echo "Skipping the speech tests."
fi

step "gofmt and golangci-lint"
GOBIN=$PWD/.cache/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
${speech[@]+"${speech[@]}"} .cache/bin/golangci-lint run
# "unused" does not know that a wasmexport is used.
GOOS=wasip1 GOARCH=wasm .cache/bin/golangci-lint run --disable unused ./wasm/reactor ./tests/bench/empty-reactor

step "Biome and tsc"
biome ci --colors=off --error-on-warnings
tsc

step "The helper for each platform"
for target in {linux,darwin,windows}/{amd64,arm64}; do
  CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build -trimpath -o /dev/null ./native/cmd/utilities
done

step "Go tests"
go mod download
CGO_ENABLED=0 go vet ./... # a plain build needs no C compiler
isolated ${speech[@]+"${speech[@]}"} go test -timeout 30m ./...

step "Tests across boundaries"
isolated bun test --timeout 300000 ./plugin ./tests
