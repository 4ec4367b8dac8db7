"""--help and --version, and the man page and completions that follow them."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from endtoend import SOURCE, WEND, EndToEnd

INSTALL = SOURCE / "src/app/install"
SUBCOMMANDS = re.findall(r'\{"(\w+)", \w+_main\}', (SOURCE / "src/app/main.c").read_text())
FORMS = [[], *([name] for name in SUBCOMMANDS)]


class Usage(EndToEnd):
    def options(self, form):
        return set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", self.wend(*form, "--help").stdout, re.M))


class Help(Usage):
    def test_every_way_of_asking(self):
        self.assertIn("demo", SUBCOMMANDS)
        overview = self.wend("--help").stdout
        for form in FORMS:
            with self.subTest(form):
                name = " ".join(["wend", *form])
                self.assertIn(f"  {name} ", overview)
                answers = [self.wend(*words) for words in ([*form, "--help"], [*form, "-h"], ["help", *form])]
                self.assertRegex(answers[0].stdout, rf"^Usage:\s+{name} ")
                self.assertEqual({(done.stdout, done.stderr) for done in answers}, {(answers[0].stdout, "")})
                for option in "--version", "-V":
                    self.assertRegex(self.wend(*form, option).stdout, r"^wend \d+\.\d+\.\d+\n$")

    def test_wrong_usage_points_to_the_right_help(self):
        for form in FORMS:
            done = self.wend(*form, "--nonsense", status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn("--nonsense", done.stderr)
            self.assertIn(" ".join(["'wend", *form, "--help'"]), done.stderr)
        self.assertIn("did you mean demo?", self.wend("help", "dmeo", status=2).stderr)
        self.assertIn("#help", self.wend("help", "triggers", status=2).stderr)

    def test_the_man_page_has_every_option_and_action(self):
        page = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n",
                               Path(WEND).parent / "src/app/install/wend.1"], capture_output=True, text=True)
        self.assertEqual((page.returncode, page.stderr), (0, ""))
        real = set().union(*map(self.options, FORMS), ["--version"])
        self.assertEqual(set(re.findall(r"--[a-z][\w-]*", page.stdout)), real)
        for words in *SUBCOMMANDS, "map import FILE DB", "map info DB":
            self.assertIn(f"wend {words}", page.stdout)


class Completion(Usage):
    """Tab in a real shell."""

    def shell(self, *commands):
        if not shutil.which(commands[0].split()[1]):
            self.skipTest("the shell is not installed")
        self.file(".config/wend/worlds/heron.ini", "[world]\nhost=127.0.0.1\nport=4000\n")
        self.file("old town.db", "")
        self.env["PATH"] = f"{Path(WEND).parent}{os.pathsep}{self.env['PATH']}"
        terminal = self.terminal("--version", size=(200, 60))
        terminal.until("exit status 0")
        for command in *commands, "PS1='ready> '; clear":
            terminal.type(command)
        terminal.until(lambda screen: screen.strip() == "ready>")
        return terminal

    def check(self, terminal):
        def after_tab(typed, keys, wanted):
            terminal.press("C-u", "C-l")
            terminal.until(lambda screen: screen.strip() == "ready>")
            terminal.write(typed + keys)
            terminal.until(wanted)

        for typed, completed in {
            "dem": "demo", "her": "heron", "heron her": "heron heron", "help rep": "help replay",
            "--vers": "--version", "heron --headl": "heron --headless", "map imp": "map import",
            "demo --lang z": "demo --lang zh", "demo --lang=e": "demo --lang=en",
            "--charset gbk --map ol": r"--charset gbk --map old\ town.db", "--charset bi": "--charset big5",
            "--map=ol": r"--map=old\ town.db", "map info ol": r"map info old\ town.db",
            "replay ol": r"replay old\ town.db",
        }.items():
            after_tab(f"wend {typed}", "\t", f"> wend {completed}")
        for form in FORMS:
            wanted = self.options(form)
            after_tab(" ".join(["wend", *form, "--"]), "\t\t",
                      lambda screen: set(re.findall(r"--[a-z][\w-]*", screen)) >= wanted)

    def test_bash(self):
        shutil.copy(INSTALL / "wend.bash", self.home / "completion")
        self.check(self.shell("exec bash --norc", ". ./completion"))

    def test_zsh(self):
        self.file("functions/_wend", (INSTALL / "wend.zsh").read_bytes())
        self.check(self.shell("exec zsh -f", "bindkey -e; fpath=(~/functions $fpath)",
                              "autoload compinit; compinit -u -D"))
