"""`meson install` and the .deb, away from the checkout."""
import io
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

from endtoend import PATIENCE, SOURCE, WEND, EndToEnd
from showcase import walk_past_the_guard_and_a_maze

BUILD = Path(WEND).parent
DATA = ["wend/maps/practice.hmm", "wend/triggers/games/xkx.wend", "wend/triggers/bots/patrol.lua",
        "wend/triggers/lua/wend.lua", "bash-completion/completions/wend", "doc/wend/docs/commands.md"]
WITHOUT_CHECKOUT = ["unshare", "--map-root-user", "--mount", "sh", "-c",
                    'mount -t tmpfs none "$0" && exec "$@"', SOURCE]


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


class Installed(EndToEnd):
    def check_prefix(self, prefix, *more_data):
        for name in *DATA, *more_data:
            self.assertTrue((prefix / "share" / name).is_file(), name)
        can_hide = subprocess.run([*WITHOUT_CHECKOUT, "true"], capture_output=True).returncode == 0
        link = self.home / "wend"
        link.symlink_to(prefix / "bin/wend")
        walk_past_the_guard_and_a_maze(self, [*WITHOUT_CHECKOUT * can_hide, link, "demo"], PATIENCE)

        # With the checkout in reach, the program still looks only beside itself.
        for folder in "triggers", "maps":
            shutil.rmtree(prefix / "share/wend" / folder)
            done = subprocess.run([link, "demo", "--headless", "-e", "#quit"], env=self.env, cwd=SOURCE,
                                  stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
            self.assertEqual(done.returncode, 1, folder)

    def test_meson_install(self):
        output(SOURCE / "src/app/install/stage.sh", BUILD, self.home / "root")
        [program] = self.home.glob("root/**/bin/wend")
        self.check_prefix(program.parent.parent, "man/man1/wend.1", "zsh/site-functions/_wend")

    def test_the_package(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("this system makes no Debian packages")
        script = SOURCE / "src/app/install/deb.sh"
        package = output(script, BUILD, self.home, text=True, umask=0o077).strip()

        fields = dict(re.findall(r"^(\S+): (.*)", output("dpkg-deb", "--field", package, text=True), re.M))
        self.assertEqual(f"{fields['Package']} {fields['Version']}\n", self.wend("--version").stdout)
        for needed in "libc6 (>=", "libglib2.0", "liblua5.4", "libsqlite3", "libtelnet", "glib-networking":
            self.assertIn(needed, fields["Depends"])
        with tarfile.open(fileobj=io.BytesIO(output("dpkg-deb", "--fsys-tarfile", package))) as archive:
            for member in archive:
                mode = 0o755 if member.isdir() or member.name == "./usr/bin/wend" else 0o644
                self.assertEqual((member.mode, member.uid, member.gid), (mode, 0, 0), member.name)
                self.assertRegex(member.name, r"^\.(/usr(/(bin|share)(/.*)?)?)?$")

        output("dpkg-deb", "--extract", package, self.home / "root")
        self.check_prefix(self.home / "root/usr", "man/man1/wend.1.gz", "zsh/vendor-completions/_wend")
