# What the scripts here install their tools with. They source it from the top of the checkout.

cross=${MOONRAIL_CROSS:-$PWD/target/cross}
tools=$cross/tools

install_from_debian() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# The first argument is the folder to install in.
install_from_conda() {
  local folder=$1
  shift
  [ -d "$folder/bin" ] && return
  command -v micromamba >/dev/null || { echo "$* come from conda-forge: install micromamba." >&2; exit 1; }
  micromamba create -y -q -p "$folder" -c conda-forge "$@"
}
