"""Write the calls of every game master to OUT_DIR/NAME.jsonl."""

import argparse
import json
from pathlib import Path

from . import ayu, fugu, hirame, iwashi, katsuo, maguro, saba, sanma, tai, unagi
from .engine import calls

MODULES = (ayu, fugu, hirame, iwashi, katsuo, maguro, saba, sanma, tai, unagi)


def main() -> None:
    parser = argparse.ArgumentParser(prog="game_masters", description=__doc__)
    parser.add_argument("out_dir", type=Path)
    out_dir: Path = parser.parse_args().out_dir
    out_dir.mkdir(parents=True, exist_ok=True)
    for module in MODULES:
        name = module.__name__.rpartition(".")[2]
        with (out_dir / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            for call in calls(name, module.MASTER):
                file.write(json.dumps(call, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
