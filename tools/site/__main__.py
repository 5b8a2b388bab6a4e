"""python -m tools.site [FOLDER]"""

import sys
from pathlib import Path

from tools.site.book import build

folder = Path(sys.argv[1] if sys.argv[1:] else "site")
build(folder)
print("Open", folder / "index.html")
