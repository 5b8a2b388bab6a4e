"""python -m tools.site [FOLDER]"""

import sys
from pathlib import Path
from shlex import quote

from tools.site.book import build

folder = Path(sys.argv[1] if sys.argv[1:] else "site")
build(folder)
print(f"To see it, run: python3 -m http.server --bind 127.0.0.1 --directory {quote(str(folder))}")
