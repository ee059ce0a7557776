# shellcheck shell=bash
# Installs what the checks need, on Debian. Whatever is not a system package goes under $tools.

tools=$PWD/target/tools

# Usage: from_debian PACKAGE...
from_debian() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u) == installed ]] && return
    apt-get -o Acquire::Retries=3 update -qq
    DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=3 install -qq --no-install-recommends "$@"
}

# Usage: from_pypi REQUIREMENT...
from_pypi() {
    python3 -c 'import ensurepip' 2>/dev/null || from_debian python3 python3-venv
    [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
    PATH=$tools/python/bin:$PATH
    pip install --quiet --disable-pip-version-check "$@"
}

# Usage: from_conda FOLDER PACKAGE...
from_conda() {
    local prefix=$tools/$1
    [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}"
    PATH=$prefix/bin:$PATH
}

rust_version() {
    rustc --version | cut -d ' ' -f 2
}

# Where rustup cannot add clippy and rustfmt, conda-forge's build of the same Rust has them.
rust_linters() {
    cargo clippy --version &>/dev/null && cargo fmt --version &>/dev/null && return
    timeout 180 rustup component add clippy rustfmt || from_conda rust "rust=$(rust_version)"
}

# Debian's Node.js is too old for the linters.
node_js() {
    command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < 20))' && return
    from_conda node nodejs=22
}

# Usage: rust_target TARGET
# Where rustup cannot add the target, cargo is set to build its standard library from source.
rust_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] && return
    timeout 180 rustup target add "$1" && return
    from_conda rust-src --no-deps "rust-src=$(rust_version)"
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort CARGO_PROFILE_DEV_PANIC=abort
    export CARGO_UNSTABLE_PANIC_ABORT_TESTS=true
    export __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src/lib/rustlib/src/rust/library
}

# Makes a Wine prefix, and ends its server when the calling shell exits.
start_wine() {
    from_debian wine wine64
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill || true' EXIT
    timeout 600 wineboot --init
    x86_64-w64-mingw32-gcc -shared .ci/bcryptprimitives.c -ladvapi32 \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}
