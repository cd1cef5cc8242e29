"""game.py GAME...: plays the example, and edits its rules meanwhile under `tenon build --watch`."""

import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

GAME = sys.argv[1:]
RULES = Path(__file__).resolve().parents[2] / "examples/game/rules.zig"


class Game(unittest.TestCase):
    def start(self, *words, **options):
        process = subprocess.Popen(words, cwd=self.rules.parent, text=True, bufsize=1, **options)
        self.addCleanup(process.communicate)
        return process

    def setUp(self):
        signal.alarm(120)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.rules = Path(folder.name, "rules.zig")
        self.rules.write_text(RULES.read_text())
        self.watcher = self.start(os.environ["TENON"], "build", "rules.zig", "--emit", "shared",
                                  "--watch", stderr=subprocess.PIPE)
        self.addCleanup(self.watcher.terminate)
        self.assertIn("tenon: built", self.watcher.stderr.readline())
        self.game = self.start(*GAME, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.screen()

    def screen(self):
        lines = []
        while (line := self.game.stdout.readline()) != ">\n":
            self.assertTrue(line, "the game has ended")
            lines.append(line)
        return "".join(lines)

    def press(self, keys):
        for key in keys:
            self.game.stdin.write(key)
            self.game.stdin.flush()
            screen = self.screen()
        return screen

    def edit(self, *changes):
        text = self.rules.read_text()
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.rules.write_text(text)

    def test_the_game_goes_on_through_edits(self):
        screen = self.press("ddd....")
        self.assertIn("\n....@r..................\n", screen)
        self.assertIn("hp 9, gold 5. You are bitten!", screen)

        self.edit(("hp: u8 = 10,", "armour: u8 = 7,\n    health: u8 = 10,"), (".hp", ".health"),
                  ("gold: u16", "gold: u24"), ("'r', .bite = 1", "'R', .bite = 9"),
                  ("-|= monster.kind.bite", "-|= monster.kind.bite - player.armour"),
                  ("You are bitten!", "Ouch!"))
        screen = self.screen()
        self.assertIn("\n....@R..................\n", screen)
        self.assertIn("hp 9, gold 5. You are bitten!\nreloaded\n", screen)
        self.assertIn("field rules.Player.hp: renamed to health (inferred)", screen)
        self.assertIn("hp 7, gold 5. Ouch!", self.press("."))

        self.edit((".bite = 9", ".bite = 2"))
        self.screen()
        self.assertRegex(self.press("."), r"hp 7(.|\n)*rules.zig:.*panic: integer overflow: 2 - 7")
        self.edit(("bite - player", "bite -| player"))
        self.assertNotIn("panic", self.screen() + self.press("."))

        self.edit(("gold: u24", "gold: u2"), ("gold += 5", "gold += 1"))
        self.assertIn("cannot carry over player.gold: 5 does not fit in u2", self.screen())
        self.edit(("gold: u2", "gold: nothing"))
        while "failed" not in (said := self.watcher.stderr.readline()):
            self.assertTrue(said, "the watcher has ended")
        self.assertIn("hp 7, gold 5.", self.press("."))
        self.edit(("gold: nothing", "gold: u8"))
        self.assertIn("hp 7, gold 5. Ouch!\nreloaded\n", self.screen())
        self.game.stdin.write("q")
        self.game.stdin.flush()
        self.assertEqual(self.game.wait(), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
