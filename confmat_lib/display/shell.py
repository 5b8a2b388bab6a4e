"""A `confmat` command that reads the same in cmd.exe, PowerShell and a POSIX shell.

All three know double quotes, but no escape within them is common to all. So a character that any
of them would act on there is written as its code, which `confmat` itself reads back.
"""

import re

CODE = re.compile(r"\{U\+((?:10|[0-9A-F])?[0-9A-F]{4})\}")
_PLAIN = re.compile(r"[\w./:+-][\w./:+=-]*")
# PowerShell takes curly quotes for straight ones. "cost ($)", "5% off" and "a\b" are safe.
_ACTIVE = re.compile(r'["“”„`!]|[$%](?=[^ )])|\\(?!\w)|\{(?=U\+)')


def quoted(word: str) -> str:
    """One argument. It must not be empty, since Windows PowerShell would drop it.

    >>> print(*map(quoted, ["score", "R&D cost ($)", "$HOME"]))
    score "R&D cost ($)" "{U+0024}HOME"
    """
    if _PLAIN.fullmatch(word):
        return word
    letters = (
        f"{{U+{ord(letter):04X}}}"
        if _ACTIVE.match(word, at) or not letter.isprintable()
        else letter
        for at, letter in enumerate(word)
    )
    return f'"{"".join(letters)}"'


def decoded(argument: str) -> str:
    return CODE.sub(lambda code: chr(int(code[1], 16)), argument)
