# shellcheck shell=bash
# Sourced by scripts/build and by Trunk's hook: how each wasm part is built, and how the site is made of them.

# shellcheck source=scripts/tools.sh
. "$(dirname "${BASH_SOURCE[0]}")/../tools.sh"

# What the site needs besides the app, which Trunk builds. To add a part, name it here and in build_part.
# shellcheck disable=SC2034
SITE_PARTS=(worker webgpu webgl2)

build_part() {
  case $1 in
    worker)
      compile triptych-worker
      bind worker
      ;;
    webgpu | webgl2)
      compile triptych-web-renderer --features "$1"
      bind "$1"
      ;;
    package)
      compile triptych-package
      refresh package "$(linked triptych_package)" write_bindings
      ;;
  esac
}

# choose_mode release|preview|quick
choose_mode() {
  mode=$1
  case $mode in
    release) profile=web profile_folder=web ;;
    preview) profile=preview profile_folder=preview ;;
    quick) profile=dev profile_folder=debug ;;
  esac
  # Each part's script and wasm stay here, in a folder of its name, from one build to the next.
  built_parts=target/site/$mode
}

compile() { cargo build --locked --target wasm32-unknown-unknown --profile "$profile" --package "$@"; }

# refresh NAME WASM WRITER: has `WRITER NAME WASM FOLDER` fill the part's folder, unless that was made from this wasm.
refresh() {
  local name=$1 wasm=$2 writer=$3 folder=$built_parts/$1 checksum file
  checksum=$(cat "$wasm" scripts/site/parts.sh | cksum)
  if [ "$checksum" = "$(cat "$folder/.checksum" 2>/dev/null)" ]; then return; fi

  rm -rf "$folder"
  mkdir -p "$folder"
  "$writer" "$name" "$wasm" "$folder"
  if [ "$mode" = release ]; then
    for file in "$folder"/*.wasm; do optimise "$file"; done
    if [ "$name" = worker ]; then set_rare_code_aside "$folder"; fi
  fi
  echo "$checksum" >"$folder/.checksum"
}

# What counts is the size after gzip. The skipped passes shorten the file, but hide repetition that gzip would find,
# and ordering by name puts the copies of a generic function side by side.
optimise() {
  wasm-opt -Oz --skip-pass={inlining-optimizing,merge-similar-functions,memory-packing,local-cse,code-folding,code-pushing} \
    --low-memory-unused --reorder-functions-by-name --strip-debug --strip-producers "$1" --output "$1"
}

# Most of a compiler is for errors, extensions and flags that a given shader does not meet, and those have no entry
# points to split at. So the examples are compiled, and each function that did not run is set aside.
set_rare_code_aside() {
  local folder=$1 wasm=$1/triptych-worker_bg.wasm script=$1/triptych-worker.js
  wasm-split --instrument "$wasm" --output "$folder/instrumented.wasm"
  run_script scripts/site/rehearse.ts "$folder" web/examples/*.frag
  wasm-split "$wasm" --print-profile "$folder/profile" | sed -n 's/^+ //p' >"$folder/needed"

  # This release of wasm-split turns the functions that it finds in the table into ones that call themselves. So the
  # list that fills the table is detached from it during the split.
  # shellcheck disable=SC2016
  local attached=' (elem $0 (table $0) (i32.const 1) func' detached=' (elem $0 func'
  edit_wasm "$wasm" "s/^$attached/$detached/"
  wasm-split "${WASM_FEATURES[@]}" "$wasm" --keep-funcs "@$folder/needed" -o1 "$wasm" -o2 "$folder/triptych-worker.rare.wasm"
  edit_wasm "$wasm" "s/^$detached/$attached/"
  rm "$folder/instrumented.wasm" "$folder/profile" "$folder/needed"

  # wasm-bindgen has no way to add imports. If this found nothing to replace, no worker would start.
  {
    echo "import { placeholders } from \"$PWD/web/worker/rare.ts\";"
    sed 's/= __wbg_get_imports();/= { ...__wbg_get_imports(), placeholder: placeholders(initSync) };/' "$script"
  } >"$script.new"
  mv "$script.new" "$script"
}

# Those that Rust uses. The text form does not name them.
WASM_FEATURES=(--enable-{bulk-memory,bulk-memory-opt,multivalue,mutable-globals,nontrapping-float-to-int,reference-types,sign-ext,simd})

# edit_wasm FILE SCRIPT: runs sed over the file's text form.
edit_wasm() {
  wasm-dis "${WASM_FEATURES[@]}" "$1" | sed "$2" >"$1.wat"
  wasm-as "${WASM_FEATURES[@]}" "$1.wat" --output "$1"
  rm "$1.wat"
}

# run_script FILE ARGUMENT…: runs one of this folder's TypeScript programs.
run_script() { esbuild --bundle --platform=node --format=esm --packages=external "$1" | node --input-type=module - "${@:2}"; }

write_bindings() { wasm-bindgen --target web --no-typescript --out-name "triptych-$1" --out-dir "$3" "${@:4}" "$2"; }

# What loads on first use goes into files of its own, which need the main file's memory and table.
write_split_bindings() {
  split-wasm "$2" "triptych-$1" "$3"
  write_bindings "$1" "$3/main.wasm" "$3" --keep-lld-exports
  rm "$3/main.wasm"
}

# linked FILE: the path of a wasm file that cargo has built.
linked() { echo "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$profile_folder/$1.wasm"; }

# bind NAME [FILE]: makes triptych-NAME.js and its wasm files of one that cargo has built.
bind() { refresh "$1" "$(linked "${2:-$1}")" write_split_bindings; }

# finish_site OUT 'PART…': builds these parts, and bundles the site in OUT from the last build of every part.
finish_site() {
  local out=$1 part
  for part in $2; do
    step "Building the wasm: $part ($mode)"
    build_part "$part"
  done

  step "Bundling the site"
  rm -rf "$out"
  mkdir -p "$out"
  MDBOOK_LOG=warn mdbook build docs/guide --dest-dir "$(cd "$out" && pwd)/guide"
  run_script scripts/site/bundle.ts "$built_parts" "$out"
  MDBOOK_LOG=warn mdbook build docs --dest-dir "$(cd "$out" && pwd)/manual"
  # mdBook copies all that lies beside the manual's pages.
  rm -r "$out/manual/guide"
}
