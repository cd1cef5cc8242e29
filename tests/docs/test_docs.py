"""The manual keeps in step with the tree: its example, its links and the names it uses."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(unittest.TestCase):
    def test_the_readme_shows_the_example_that_is_run(self):
        shown = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
        self.assertEqual(shown.group(1), (ROOT / "examples/first.c").read_text())

    def assert_quotes(self, page, source):
        program = " ".join((ROOT / source).read_text().split())
        quoted = re.findall(r"```c\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        lines = [" ".join(line.split()) for block in quoted for line in block.splitlines()]
        self.assertGreater(len(lines), 20)
        self.assertEqual([line for line in lines if line not in program], [])

    def test_the_tutorials_quote_their_programs(self):
        self.assert_quotes("docs/tutorial.md", "examples/tutorial/peg.c")
        self.assert_quotes("docs/dynamic-tutorial.md", "examples/wedge/wedge.c")

    def test_links_lead_somewhere(self):
        broken = [
            f"{page.name}: {link}"
            for page in PAGES
            for link in re.findall(r"\]\(([\w./-]+\.\w+)[)#]", page.read_text())
            if not (page.parent / link).exists()
        ]
        self.assertEqual(broken, [])

    def test_every_api_name_exists(self):
        name = re.compile(r"\b(?:tn|TN)_\w*[A-Za-z0-9]\b")
        sources = [*ROOT.glob("include/tenon/*.h"), *ROOT.glob("runtime/*.h")]
        known = {found for source in sources for found in name.findall(source.read_text())}
        unknown = [
            f"{page.name}: {found}"
            for page in PAGES
            for found in name.findall(page.read_text())
            if found not in known
        ]
        self.assertEqual(unknown, [])


if __name__ == "__main__":
    unittest.main()
