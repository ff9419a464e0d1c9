"""The manual names all that the product offers, and its examples run."""

import doctest
import re
import shlex

import click
import pytest

from recorder import api
from replay_web import cli
from schemas import limits
from schemas.messages import PACKAGES, ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def doc(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def leaves(name, command):
    if not isinstance(command, click.Group):
        return [(name, command)]
    return [
        leaf for part in command.commands.items() for leaf in leaves(f"{name} {part[0]}", part[1])
    ]


@pytest.mark.parametrize("top", cli.COMMANDS)
def test_every_command_and_flag_is_documented(top):
    for name, command in leaves(top, cli.huapai.get_command(None, top)):
        usage = re.search(rf"`huapai {name} ([^`]*)`", doc("commands"))
        flags = {flag for param in command.params for flag in param.opts if flag.startswith("--")}
        assert set(re.findall(r"--[a-z-]+", usage[1])) == flags - {"--lang", "--help"}


def test_every_setting_is_documented():
    sources = [path for package in (*PACKAGES, "tests") for path in (ROOT / package).rglob("*.py")]
    used = {
        name for path in sources for name in re.findall(r"HUAPAI_[A-Z_]+", path.read_text("utf-8"))
    }
    assert used == set(re.findall(r"^\| `(HUAPAI_\w+)`", doc("hosting"), re.MULTILINE))


def test_every_limit_is_documented_with_its_value():
    rows = dict(re.findall(r"^\| `([A-Z_]+)` \| ([^|]+) \|", doc("limits"), re.MULTILINE))
    values = {
        name: value for name, value in vars(limits).items() if name.isupper() and name != "MIB"
    }
    assert rows == {
        name: f"{value // limits.MIB} MB" if value % limits.MIB == 0 else f"{value:,}"
        for name, value in values.items()
    }


def test_the_python_api_is_documented():
    table = "".join(line.split("|")[1] for line in doc("python").splitlines() if line[:1] == "|")
    assert set(re.findall(r"`(\w+)", table)) == set(api.__all__)


def anchors(page):
    """The page's headings, spelled as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_python_examples_run():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_readmes_commands_print_what_it_shows(name, huapai):
    text = (ROOT / name).read_text(encoding="utf-8")
    examples = re.findall(r"^\$ huapai (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
    assert examples
    for command, shown in examples:
        done = huapai(*shlex.split(command), env={"LC_ALL": "zh_CN.UTF-8"} if "zh" in name else {})
        assert (done.returncode, done.stdout.split()) == (0, shown.split()), command
