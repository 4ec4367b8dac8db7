"""Prints the man page, filled in from wend's own --help: manual.py TEMPLATE WEND."""
import re
import subprocess
import sys
from pathlib import Path
from string import Template

Rows = dict[str, str]
OPTION = r"^  (-\S.*?) {2,}(\S.*)$"
FORM = r"^  (wend\b.*?) {2,}(\S.*)$"
ACTION = r"^  ([a-z]\S*(?: +[^a-z\s]+)*) {2,}([a-z].*)$"


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def rows(pattern: str, text: str) -> Rows:
    return {" ".join(term.split()): meaning for term, meaning in re.findall(pattern, text, re.M)}


def escaped(text: str) -> str:
    plain = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return re.sub(r"[^\x00-\x7f]", lambda wide: rf"\[u{ord(wide[0]):04X}]", plain)


def marked_up(term: str) -> str:
    """What is typed as it stands is bold, and what stands for something else is italic."""
    return "".join(rf"\f{'I' if index % 2 else 'B'}{escaped(part)}\fR"
                   for index, part in enumerate(re.split(r"(?<!-)\b([A-Z][A-Z0-9]*)\b", term)) if part)


def definitions(table: Rows) -> str:
    return "\n".join(f".TP\n{marked_up(term)}\n\\&{escaped(meaning[0].upper() + meaning[1:])}."
                     for term, meaning in table.items())


def subcommand_section(name: str, text: str, shared: Rows) -> str:
    """Empty for a subcommand that adds nothing to the options for playing."""
    options = rows(OPTION, text)
    own = {term: meaning for term, meaning in options.items()
           if shared.get(term) != meaning and "--help" not in term}
    actions = {f"wend {name} {term}": meaning for term, meaning in rows(ACTION, text).items()
               if not term.startswith("wend")}
    return f'.SS "wend {name}"\n{definitions(actions | own)}\n' if actions or own else ""


def main(template: str, program: str) -> None:
    wend = str(Path(program).resolve())
    overview = output(wend, "--help")
    forms, options = rows(FORM, overview), rows(OPTION, overview)
    names = dict.fromkeys(re.findall(r"^  wend (?!help)([a-z]+)", overview, re.M))
    sections = (subcommand_section(name, output(wend, name, "--help"), options) for name in names)
    sys.stdout.write(Template(Path(template).read_text()).substitute(
        version=output(wend, "--version").strip(), forms=definitions(forms), options=definitions(options),
        subcommands="".join(sections).rstrip()))


main(*sys.argv[1:])
