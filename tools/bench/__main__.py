"""python -m tools.bench [PART ...]"""

import argparse
import os
import platform
from importlib import import_module

PARTS = ["metrics", "inputs", "startup", "report", "growth", "sliders", "cards", "classroom"]
PARTS += ["coverage", "diagnosis", "site"]

parser = argparse.ArgumentParser(description="Prints Markdown tables. Run it on an idle machine.")
parser.add_argument("parts", nargs="*", choices=[[], *PARTS], metavar="PART", help=", ".join(PARTS))
chosen = parser.parse_args().parts or PARTS
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in chosen:
    import_module(f"tools.bench.{part}").main()
