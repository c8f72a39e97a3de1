# shellcheck shell=bash
# What .ci/c and .ci/languages share. Each sources this from the repository's root.

# shellcheck disable=SC2034 # The scripts use it.
readonly root=$PWD examples=$PWD/bindings/c/examples
scratch=$(mktemp -d)
readonly scratch prefix=$scratch/prefix
trap 'rm -rf "$scratch"' EXIT
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

# Keeps what Cargo builds for CMake from one run to the next.
readonly in_target=-DRUMBO_CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

# Installs the library as a user would, with these options for CMake, and then moves it.
install_library() {
  need_packages cmake g++ make pkg-config
  cmake -S bindings/c -B "$scratch/build" --log-level=WARNING -DCMAKE_INSTALL_LIBDIR=lib "$in_target" "$@"
  cmake --build "$scratch/build"
  cmake --install "$scratch/build" --prefix "$scratch/installed" >/dev/null
  mv "$scratch/installed" "$prefix"
}

# Prints the code in the language $1 that is on the manual's page $2.
snippet() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$root/docs/languages/$2.md"; }

# Every example prints the same two lines.
check_robot() { "$@" | diff -u "$root/bindings/c/tests/robot.txt" -; }

check_lockstep() { (cd "$root/tools/lockstep" && "$@" | diff -u pinned.txt -); }
