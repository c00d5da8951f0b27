#!/usr/bin/env bash
# Runs all eight tools from the MCP Inspector against a real model under llama.cpp, on loopback. Then it
# edits the strategy between two calls, and finds the edit in the second prompt.
#
#   cargo build --release && examples/local-model/run.sh [WORK_DIR]
#
# Needs micromamba, python3 and npm. The model, SmolLM2-135M-Instruct, is far too small to play: this
# shows that the plumbing works, and nothing about a strategy.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=${1:-$root/target/local-model}
model_port=${MODEL_PORT:-18080}
player=127.0.0.1:${PLAYER_PORT:-18000}
mkdir -p "$work" && cd "$work"

if [ ! -f q8.gguf ]; then
  micromamba create -y -q -p "$PWD/env" -c conda-forge 'llama.cpp=*=cpu*'
  python3 -m venv venv && venv/bin/pip install -q huggingface_hub gguf
  venv/bin/hf download HuggingFaceTB/SmolLM2-135M-Instruct \
    config.json model.safetensors tokenizer.json tokenizer_config.json --local-dir model
  venv/bin/python "$root/examples/local-model/to_gguf.py" model f16.gguf
  env/bin/llama-quantize f16.gguf q8.gguf Q8_0
fi
[ -x node_modules/.bin/mcp-inspector ] || npm install --silent --prefix . @modelcontextprotocol/inspector@2.12.0

trap 'jobs -p | xargs -r kill' EXIT
env/bin/llama-server -m q8.gguf --host 127.0.0.1 --port "$model_port" -c 8192 -np 1 >llama.log 2>&1 &
logs=$(mktemp -d logs.XXXXXX)
printf 'language: en\nmodel: {name: smollm2, options: {max_tokens: 48, temperature: 0.2}}\n' >strategy.yaml
OPENAI_BASE_URL=http://127.0.0.1:$model_port/v1 "$root/target/release/jinro" serve strategy.yaml \
  --listen "$player" --log-dir "$logs" --no-studio &
curl --silent --fail --noproxy '*' --retry 60 --retry-delay 1 --retry-all-errors --output /dev/null \
  "http://127.0.0.1:$model_port/health"

call() {
  local arguments
  mapfile -t arguments < <(node -e 'for (const [name, value] of Object.entries(require(process.argv[1])))
    console.log(name + "=" + JSON.stringify(value))' "$root/examples/calls/$1.json")
  node_modules/.bin/mcp-inspector --cli "http://$player/mcp" --transport http --method tools/call \
    --tool-name "$1" --tool-arg "${arguments[@]}" >/dev/null 2>>inspector.log
}

for tool in speak vote last_words whisper divine guard attack result; do call "$tool"; done
echo 'speak: Greet everyone like a pirate.' >>strategy.yaml
sleep 0.2
call speak
"$root/target/release/jinro" log --log-dir "$logs" --last 1 --full | grep 'like a pirate'
