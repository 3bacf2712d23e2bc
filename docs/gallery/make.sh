#!/usr/bin/env bash
# Renders the gallery's pictures and writes its page. `./run gallery [NAME...]` calls it as: make.sh BACKLOT [NAME...]
#
# A source's first line is `# Title. Caption.` A line `# render: FLAGS` takes the place of those default flags.
set -euo pipefail

backlot=$1
cd -- "$(dirname -- "${BASH_SOURCE[0]}")"
sources=(*.cut.toml)
names=("${@:2}")
((${#names[@]})) || names=("${sources[@]%.cut.toml}")

for name in "${names[@]}"; do
  [[ -f $name.cut.toml ]] || { echo "error: the gallery has no $name, only: ${sources[*]%.cut.toml}" >&2; exit 2; }
  flags=$(sed -n 's/^# render: //p' "$name.cut.toml")
  for default in "--size 640x360" "--quality final" "--samples 4" "--at 0s"; do
    [[ $flags == *"${default% *}"* ]] || flags+=" $default"
  done
  # shellcheck disable=SC2086
  "$backlot" render "$name.cut.toml" -o "$name.jpg" $flags
done

cell() {
  local name=${1%.cut.toml} line
  line=$(sed -n '1s/^# //p' "$1")
  printf ' ![%s](gallery/%s.jpg)<br>**[%s](gallery/%s).** %s |' "${line%%. *}" "$name" "${line%%. *}" "$1" "${line#*. }"
}

{
  printf '# Gallery\n\nEach title links to the source of its picture. `./run gallery` renders them all and writes this page.\n\n'
  printf '| | |\n|---|---|\n'
  for ((index = 0; index < ${#sources[@]}; index += 2)); do
    printf '|'
    for source in "${sources[@]:index:2}"; do cell "$source"; done
    printf '\n'
  done
} >../gallery.md
