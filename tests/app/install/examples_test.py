"""The examples and links of README.md and docs/, and with them the examples of #help.

An example runs in the practice world. It may fail only for want of its own game: a room, a file or a
world that is not there. Every address in it gives way to a server of the test's own.
"""
import re
import shlex
import subprocess

from endtoend import PATIENCE, SOURCE, WEND, EndToEnd

PAGES = {path: path.read_text() for path in [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
REFERENCE = PAGES[SOURCE / "docs/commands.md"]
COMMANDS = [name.split()
            for name in re.findall(r"^### `#([a-z]+(?: [a-z][a-z-]*(?=[ `]))?)", REFERENCE, re.M)]

MISREAD = re.compile(r"unknown command|could be any of|usage:|no setting|unknown setting")
LACKING = re.compile(r"(?i)\bno\b|\bnot (?:set|on the map|in|known|connected)\b|nothing|cannot open"
                     r"|unknown room|already|has not switched")
PLACEHOLDER = re.compile(r"\b[A-Z]{2,}\b|\b[A-Z],[A-Z]\b|\.\.\.|…|\[|\|")
# Written like a command of wend's: a colour, a repeat, a world, a script's exit, another client's command.
NO_COMMAND = re.compile(r"#(?:[0-9a-f]{6}|\d+|NAME|command|un…|healer|sail|wait|try"
                        r"|mudlet|tintin|verbatim|map (?:write|read|goto))(?![\w-])")
ADDRESS = re.compile(r"(?<!\S)(?:[^\s-]\S*[.:]\S* \d+|[^\s#-]\S* (?:23|\d{4,5}|PORT))\b")


def blocks(page):
    """Each code block as (language, text). An indented one has no language."""
    yield from FENCE.findall(page)
    for block in re.findall(r"(?<=\n\n)(?: {4}.*\n)+", FENCE.sub("", page)):
        yield "", re.sub(r"(?m)^ {4}", "", block)


def spans(page):
    return {span.replace(r"\|", "|") for span in re.findall(r"`([^`\n]+)`", FENCE.sub("", page))}


def names_a_command(text):
    first, second = re.match(r"#([a-z]*)(?: ([a-z-]+))?", text.lower()).groups("")
    return any(name[0].startswith(first) and (len(name) == 1 or name[1].startswith(second))
               for name in COMMANDS)


def nested_commands(line):
    """The #commands in the bodies of a definition, which running the definition does not read."""
    for start in re.finditer(r"(?<=[{;])#[a-z]", line):
        depth, end = 0, start.start()
        while end < len(line) and not (depth == 0 and line[end] in ";}"):
            depth += (line[end] == "{") - (line[end] == "}")
            end += 1
        yield line[start.start():end]


class Examples(EndToEnd):
    def setUp(self):
        super().setUp()
        self.host, self.port = self.server().address

    def at_our_server(self, line):
        line = re.sub(r"(--socks5[ =])\S+", rf"\g<1>{self.host}:{self.port}", line)
        return ADDRESS.sub(f"{self.host} {self.port}", line)

    def errors(self, lines):
        """What the practice world's client objects to, but for lacking a command of the screen."""
        lines = [self.at_our_server(line) if re.search(r"#(ses|con)", line) else line for line in lines]
        client = self.client("demo", "--seed", 1)
        client.until("room")
        client.type(*lines, "#quit")
        self.assertIn(client.end(), (0, 1))
        errors = [event["text"] for event in client.all("error")]
        unknown = (re.match(r"unknown command (#[a-z ]+);", error) for error in errors)
        return [error for error, name in zip(errors, unknown) if not (name and names_a_command(name[1]))]

    def faults(self, lines):
        if any(re.match("#room (game|only)", line) for line in lines):
            self.file(".config/wend/packs/example.wend", "\n".join(lines))
            lines = ["#pack example"]
        return [error for error in self.errors(lines) if MISREAD.search(error) or not LACKING.search(error)]

    def test_a_wrong_example_would_be_noticed(self):
        for wrong in "#acton a b", "#gag {(}", "#set rat 1", "#set rate fast", "#map x", "#delay soon {n}":
            self.assertTrue(self.faults([wrong]), wrong)
        self.assertEqual(list(nested_commands("#alias a {#b {c;d};#e}")), ["#b {c;d}", "#e"])
        self.assertEqual([names_a_command(text) for text in ("#act x", "#map heer")], [True, False])

    def test_commands_in_blocks(self):
        tried = 0
        for path, page in PAGES.items():
            for language, block in blocks(page):
                lines = re.findall(r"(?m)^((?:\w+;)*#[a-z\d].*?)(?: {3}|$)", block)
                if lines and not language:
                    tried += len(lines)
                    with self.subTest(page=path.name, example=lines[0]):
                        self.assertEqual(self.faults(lines), [])
        self.assertGreater(tried, 100)

    def test_commands_in_sentences_and_in_bodies(self):
        for path, page in PAGES.items():
            texts = {span for span in spans(page) if re.match(r"#[a-zA-Z]", span)}
            for language, block in blocks(page):
                texts.update(*map(nested_commands, [] if language else block.splitlines()))
            texts = sorted(text for text in texts if not NO_COMMAND.match(text))
            # A sentence may name the first words of a command and leave out the rest.
            whole = [re.sub(r"%+(\d+|\{\w+\})", "1", text) for text in texts if not PLACEHOLDER.search(text)
                     and re.search(r"\{| .* .* |^#set", text)
                     and not re.match("#(quit|zap)", text)]
            with self.subTest(page=path.name):
                self.assertEqual([text for text in texts if not names_a_command(text)], [])
                self.assertEqual(list(filter(MISREAD.search, self.errors(whole))), [])

    def test_lua(self):
        examples = [(path, code) for path, page in PAGES.items()
                    for kind, code in blocks(page) if kind == "lua"]
        self.assertTrue(examples)
        for path, code in examples:
            # The example may never come to some of its calls, for want of its game's words.
            names = "".join(f"assert({name}, '{name} is missing') "
                            for name in set(re.findall(r"\b(wend(?:\.\w+)+)\(", code)))
            with self.subTest(page=path.name, example=code.splitlines()[0]):
                self.assertEqual(self.faults([f"#read {self.file('example.lua', names + code)}"]), [])

    def check_command_line(self, line):
        words = line.split()[1:]
        is_subcommand = words and words[0] in re.findall(r"  wend ([a-z]+)", self.wend("--help").stdout)
        known = self.wend("help", *words[:1] if is_subcommand and words[0] != "help" else []).stdout
        for option in re.findall(r"(?<![\w-])--[a-z][\w-]*", line):
            self.assertRegex(known, option + r"(?![\w-])")
        if PLACEHOLDER.search(line) or "--serve" in words or (is_subcommand and len(words) < 3):
            return
        words = shlex.split(line if is_subcommand else self.at_our_server(line))[1:]
        if words and "--headless" in known and words[0] not in ("help", "--help", "--version"):
            words += ["--headless", "-e", "#quit"]
        done = subprocess.run([WEND, *words], env=self.env, cwd=self.home, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=PATIENCE)
        lacks = done.returncode == 1 and any(word in done.stderr for word in words if word[0] != "-")
        self.assertTrue(done.returncode == 0 or lacks, done.stderr)

    def test_command_lines(self):
        run_help = subprocess.run([SOURCE / "run", "help"], check=True, capture_output=True, text=True).stdout
        tried = set()
        for path, page in PAGES.items():
            lines = spans(page).union(*(block.splitlines() for _, block in blocks(page)))
            for line in sorted(lines - tried):
                with self.subTest(page=path.name, example=line):
                    if found := re.match(r"(?:\$ |\S*/)?(wend(?: .*?)?)(?: {2,}| [<>|] |$)", line):
                        self.check_command_line(found[1])
                        tried.add(line)
                    elif found := re.match(r"\./run (\w+)", line):
                        self.assertIn(f"\n  {found[1]} ", run_help)
        self.assertGreater(len(tried), 10)

    def test_links_resolve(self):
        def anchors(page):
            return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
                    for title in re.findall(r"^#+ (.*)", FENCE.sub("", page), re.M)}
        broken = []
        for path, page in PAGES.items():
            prose = re.sub(r"`[^`\n]*`|^ {4}.*", "", FENCE.sub("", page), flags=re.M)
            for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
                target = (path.parent / name).resolve() if name else path
                if not target.exists() or (anchor and anchor not in anchors(target.read_text())):
                    broken.append(f"{path.name}: {name}#{anchor}")
        self.assertEqual(broken, [])
