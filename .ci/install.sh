#!/usr/bin/env bash
# Installs the last commit both ways, and uses each binary in an empty folder.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT

cargo package --locked --no-verify --allow-dirty --quiet
tar xzf "$(find target/package -maxdepth 1 -name 'jinro-*.crate' | sort -V | tail -n 1)" -C "$scratch"
install() { cargo install --locked --quiet --force --target-dir "$root/target" --root "$root/target/ci/$1" "${@:2}"; }
install from-crate --path "$scratch"/jinro-*
install from-git --git "file://$root" --rev "$(git rev-parse HEAD)" jinro

for way in from-crate from-git; do
  jinro=$root/target/ci/$way/bin/jinro
  mkdir "$scratch/$way" && cd "$scratch/$way"
  "$jinro" init
  for strategy in "$root"/strategies/*.yaml; do
    # The conditions, the topics, and the prompts of the coach and of adapt, are parts of the base, and no strategies.
    case $strategy in */base.conditions.yaml | */base.topics.yaml | */base.coach.* | */base.adapt.yaml) continue ;; esac
    "$jinro" check "$(basename "$strategy" .yaml)" | sed -n 1p
  done
  "$jinro" play | tail -n 3
  # With no model here, any other strategy would answer with a fallback, which `doctor` calls a fault.
  "$jinro" serve rules --listen 127.0.0.1:0 2>console &
  for _ in $(seq 100); do
    url=$(grep -o -m 1 'http://[0-9.:]*/mcp' console) && break
    sleep 0.1
  done
  "$jinro" doctor rules --url "$url"
  kill $! && wait $!
done
