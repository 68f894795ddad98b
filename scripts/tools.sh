# shellcheck shell=bash
# Sourced by the other scripts. Each `need_` function puts a tool on the PATH at its pinned version, and installs it in
# a per-user cache if it is not there yet. Written for the bash 3.2 of macOS.

RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
GLSLANG=16.6.0
SHADERC=2026.3
CMAKE=4.4.4
MAKE_VERSION=4.4.1
MDBOOK=0.5.2
GECKODRIVER=0.37.1
MICROMAMBA=2.3.2-0

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cache=${TRIPTYCH_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/triptych}
PATH=$PWD/node_modules/.bin:$PATH

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }

# After `plan_steps COUNT`, each `step` says which of them it is. The count carries on in the scripts that this one runs.
plan_steps() { export TRIPTYCH_STEP=0 TRIPTYCH_STEPS=$1; }
step() {
  if [ -n "${TRIPTYCH_STEPS:-}" ]; then
    TRIPTYCH_STEP=$((TRIPTYCH_STEP + 1))
    say "Step $TRIPTYCH_STEP of $TRIPTYCH_STEPS: $*"
  else
    say "$@"
  fi
}

has() { command -v "$1" >/dev/null; }
has_version() { has "$1" && "$1" --version 2>/dev/null | grep -Fw -- "$2" >/dev/null; }

# cached NAME INSTALLER [ARGUMENT…]: runs `INSTALLER FOLDER ARGUMENT…` once, and puts the folder's bin on the PATH.
cached() {
  local name=$1 folder=$cache/$1 installer=$2
  shift 2
  if [ ! -e "$folder/.installed" ]; then
    say "Installing $name in $cache"
    rm -rf "$folder"
    mkdir -p "$cache"
    "$installer" "$folder" "$@" >&2 || fail "could not install $name"
    touch "$folder/.installed"
  fi
  PATH=$folder/bin:$PATH
}

download_micromamba() {
  local platform
  case "$(uname -sm)" in
    "Linux x86_64") platform=linux-64 ;;
    "Linux aarch64") platform=linux-aarch64 ;;
    "Darwin x86_64") platform=osx-64 ;;
    "Darwin arm64") platform=osx-arm64 ;;
    *) fail "micromamba has no build for $(uname -sm): put the tools of scripts/tools.sh on the PATH" ;;
  esac
  curl --fail --location --create-dirs --output "$1/bin/micromamba" \
    "https://github.com/mamba-org/micromamba-releases/releases/download/$MICROMAMBA/micromamba-$platform" &&
    chmod +x "$1/bin/micromamba"
}

from_conda() {
  has micromamba || cached micromamba-$MICROMAMBA download_micromamba
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

# need_conda PACKAGE VERSION [PACKAGE…]: conda-forge has these built for every platform, which saves minutes.
need_conda() { cached "$1-$2" from_conda "$1=$2" "${@:3}"; }

has_rust() { has_version rustc $RUST && [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; }

need_rust() {
  if has_rust; then return; fi
  if has micromamba || ! has rustup; then
    need_conda rust $RUST rust-std-wasm32-unknown-unknown=$RUST
    return
  fi
  export RUSTUP_TOOLCHAIN=$RUST
  if ! rustup toolchain list | grep "^$RUST" >/dev/null || ! PATH=$(dirname "$(rustup which cargo)"):$PATH has_rust; then
    say "Installing Rust $RUST with the wasm target, through rustup"
    rustup toolchain install $RUST --no-self-update --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
  fi
  PATH=$(dirname "$(rustup which cargo)"):$PATH
}

need_npm_packages() {
  has npm || fail "Node.js 20.19 or later is needed, and npm is not on the PATH"
  cmp -s package-lock.json node_modules/.installed-lock.json && return
  say "Installing the npm packages"
  npm ci --ignore-scripts --no-audit --no-fund >&2
  cp package-lock.json node_modules/.installed-lock.json
}

# No registry has them built, and wasm-bindgen's own package takes minutes, mostly for a test runner that is never run.
build_wasm_tools() {
  cargo install --locked --path scripts/wasm-tools --root "$1" --target-dir "$1/build" || return
  rm -rf "$1/build"
  has_version "$1/bin/wasm-bindgen" "$2" || fail "scripts/wasm-tools/Cargo.toml must name version $2, as Cargo.lock does"
}

need_site_tools() {
  need_npm_packages
  need_rust
  has_version trunk $TRUNK || need_conda trunk $TRUNK
  has_version mdbook v$MDBOOK || need_conda mdbook $MDBOOK
  has_version wasm-opt $BINARYEN || need_conda binaryen $BINARYEN

  # The command has to be the same release as the library.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  cached "wasm-tools-$version" build_wasm_tools "$version"
}

# glslang, SPIRV-Tools and glslc, which tests compare with, and the build tools that tests put us under.
need_oracles() {
  if ! has_version glslang $GLSLANG || ! has spirv-val; then need_conda glslang $GLSLANG spirv-tools; fi
  # Triptych names this release too when it stands in for glslc.
  if ! has_version glslc v$SHADERC || has_version glslc Triptych; then need_conda shaderc $SHADERC glslang=$GLSLANG; fi
  has cmake || need_conda cmake $CMAKE
  has make || need_conda make $MAKE_VERSION
}

can_use_apt() { has apt-get && [ "$(id -u)" = 0 ]; }

from_apt() {
  say "Installing $* with apt"
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

# Exports CHROMIUM. Playwright pins its own build; root on Debian takes the system's, whose libraries come with it.
need_browser() {
  if [ -z "${CHROMIUM:-}" ]; then
    if ! has chromium && can_use_apt && grep -qx ID=debian /etc/os-release; then from_apt chromium; fi
    CHROMIUM=$(command -v chromium || node -p 'require("@playwright/test").chromium.executablePath()')
    if [ ! -x "$CHROMIUM" ]; then
      say "Installing Playwright's Chromium"
      playwright install --no-shell chromium >&2
    fi
  fi
  export CHROMIUM
}

# Prints the folder of the Vulkan driver inside Chromium.
swiftshader_folder() {
  local folder
  for folder in "$(dirname "$(readlink -f "$CHROMIUM")")" /usr/lib/chromium; do
    if [ -e "$folder/vk_swiftshader_icd.json" ]; then
      echo "$folder"
      return
    fi
  done
  fail "Chromium has no SwiftShader beside it"
}

# A Vulkan driver that needs no GPU: Mesa's lavapipe, or else the SwiftShader inside Chromium. macOS has Metal.
need_vulkan() {
  if [ "$(uname -s)" != Linux ] || ls /usr/share/vulkan/icd.d/lvp_icd*.json >/dev/null 2>&1; then return; fi
  if can_use_apt; then
    from_apt mesa-vulkan-drivers libvulkan1
    return
  fi
  need_browser
  local folder
  folder=$(swiftshader_folder) ||
    fail "no software Vulkan driver was found: install Mesa's lavapipe (mesa-vulkan-drivers on Debian and Ubuntu)"
  export VK_ADD_DRIVER_FILES=$folder/vk_swiftshader_icd.json
  export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$folder
}

# The two other engines, their WebDriver servers, and a display for them. Firefox's WebGPU runs on Vulkan.
need_firefox_and_webkit() {
  if [ -z "$(type -P firefox-esr firefox)" ] || ! has WebKitWebDriver || ! has xvfb-run; then
    can_use_apt || fail "Firefox, WebKitWebDriver and xvfb-run are needed. Debian has them: firefox-esr webkit2gtk-driver xvfb xauth"
    from_apt firefox-esr webkit2gtk-driver xvfb xauth libgl1-mesa-dri libegl1 libgles2 fonts-dejavu-core
  fi
  need_conda geckodriver $GECKODRIVER
  need_vulkan
}

on_virtual_display() { xvfb-run --auto-servernum --server-args='-screen 0 1280x900x24' "$@"; }
