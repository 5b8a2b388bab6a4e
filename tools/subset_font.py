"""Cut the bundled Chinese font down from Noto Sans CJK.

    python tools/subset_font.py NotoSansCJK-Regular.ttc

Debian's fonts-noto-cjk package holds that file. The result covers GB2312.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

from confmat_lib.plots.style import CJK_FAMILY, CJK_FILE


def gb2312() -> str:
    codes = range(0xA1, 0xFF)
    pairs = (bytes([first, second]) for first in codes for second in codes)
    return "".join(pair.decode("gb2312", "ignore") for pair in pairs)


def main(source: Path) -> None:
    fonts = TTCollection(source).fonts
    font = next(f for f in fonts if f["name"].getDebugName(1) == "Noto Sans CJK SC")
    options = subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 6, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=gb2312())
    subsetter.subset(font)
    # Under its old name the subset would hide a full copy on the reader's machine.
    postscript_name = CJK_FAMILY.replace(" ", "")
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = postscript_name if record.nameID == 6 else CJK_FAMILY
    outlines = font["CFF "].cff
    outlines.fontNames = [postscript_name]
    outlines[0].FamilyName = outlines[0].FullName = CJK_FAMILY
    font.save(CJK_FILE)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
