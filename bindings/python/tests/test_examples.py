import re
import subprocess
import sys
from pathlib import Path

from support import Case

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES, TUTORIAL = ROOT / "bindings/python/examples", ROOT / "examples/tutorial"


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          check=True, **options).stdout


class Examples(Case):
    def test_peg_prints_what_the_one_in_c_does(self):
        peg, ball = [sys.executable, EXAMPLES / "peg.py"], self.folder() / "ball"
        printed = run(*peg, input=(TUTORIAL / "session.peg").read_text())
        printed += run(*peg, TUTORIAL / "ball.peg", ball) + run(ball)
        self.assertEqual(printed, (TUTORIAL / "peg.out").read_text())

    def test_filter(self):
        self.assertEqual(run(sys.executable, EXAMPLES / "filter.py").splitlines(), [
            "price * quantity > 100 and not cancelled: orders [11, 14]",
            "quantity < 0 or id / 2 == 6.5: orders [13, 15]",
            "colour == 1: Order has no field named 'colour'"])

    def follow(self, page, print_count):
        """Its blocks run in turn, and each `print` gives what the comment after it says."""
        code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S))
        expected = re.findall(r"print\(.*\) +# (.*)", code)
        self.assertGreaterEqual(len(expected), print_count)
        printed = run(sys.executable, "-c", code, cwd=self.folder())
        self.assertEqual(printed.splitlines(), expected)

    def test_the_guide(self):
        self.follow("docs/python.md", 6)

    def test_the_readme(self):
        self.follow("README.md", 1)
