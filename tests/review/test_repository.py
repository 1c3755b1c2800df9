import os
import random
import subprocess

import pytest

from foible.errors import InputError
from foible.review.code.keys import holds_a_key, is_key_name
from foible.review.code.location import Location, Span
from foible.review.code.repository import Repositories, Repository, Withheld
from foible.review.code.search import search
from foible.review.code.source import Source


def readable(repository):
    return {entry.path for entry in repository.walk() if not entry.withheld}


@pytest.mark.parametrize("text", ["@r/", "@r/a/b/", "@r/a b/é.py", "@r/f.py:42", "@r/f.py:42-67"])
def test_a_location_is_written_as_it_was_read(text):
    assert str(Location.parse(text)) == text


@pytest.mark.parametrize("text", ["@r/f.py:0", "@r/f.py:9-3"])
def test_impossible_lines_are_refused(text):
    with pytest.raises(InputError, match="count from 1"):
        Location.parse(text)


def test_a_location_is_found_in_any_case_and_ends_with_its_file(repo):
    location, _ = Repositories({"central": repo}).resolve(
        Location.parse(r"@Central\APPS\brain\schema.py:9–99")
    )
    assert location == Location("central", "apps/brain/Schema.py", Span(9, 16))


@pytest.mark.parametrize("path", ["../outside.txt", "apps/../../outside.txt", "link.txt", "door/outside.txt"])
def test_paths_and_links_stay_inside(repo, path):
    (repo.parent / "outside.txt").write_text("synthetic SECRET")
    (repo / "link.txt").symlink_to(repo.parent / "outside.txt")
    (repo / "door").symlink_to(repo.parent)
    with pytest.raises(InputError, match="outside the repository"):
        Repository(repo).find(path)
    assert not search(Repository(repo), "SECRET").hits


def test_a_link_inside_is_followed_but_uncovers_nothing(repo):
    (repo / "alias.py").symlink_to("tools/ingest.py")
    (repo / "harmless.py").symlink_to(".env")
    assert Repository(repo).find("alias.py") == "tools/ingest.py"
    with pytest.raises(Withheld, match="keys"):
        Repository(repo).find("harmless.py")


@pytest.mark.parametrize(
    "path", ["build/made.py", "BUILD/made.py", "run.log", ".env", "logo.png", "deploy.txt"]
)
def test_what_is_withheld_cannot_be_opened(repo, path):
    with pytest.raises(Withheld):
        Repositories({"r": repo}).resolve(Location("r", path))


def test_a_pipe_does_not_hang_a_search(repo):
    os.mkfifo(repo / "pipe.py")
    assert "pipe.py" not in readable(Repository(repo))


def test_ignore_files_above_the_mapped_folder_and_outside_the_tree_count(repo, git, write):
    write(repo, {"apps/a.log": "", "apps/mine.py": "", "apps/yours.py": "", ".git/info/exclude": "mine.py"})
    write(repo.parent, {"users-ignores": "yours.py"})
    git("config", "core.excludesFile", str(repo.parent / "users-ignores"))
    assert not {"a.log", "mine.py", "yours.py"} & readable(Repository(repo / "apps"))
    assert "shared/tools.py" in readable(Repository(repo / "apps"))


def test_ignoring_agrees_with_git(tmp_path, write):
    names = ["a.py", "b.log", "#c", "d e", "x[1]"]
    folders = ["", "a/", "a/b/", "a/b/a/", "b/", "b/a/"]
    write(tmp_path, {folder + name: "" for folder in folders for name in names})
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    patterns = (
        r"* */ a a/ /a b/ /b/* a/b a/** **/a a/**/a.py *.py *.log ?.py [ab].* [!a].* [^b].* \#c #c x\[1]"
    )
    patterns = [*patterns.split(), "a/*/", "**/b/**", "[[:alpha:]].log", "d e  ", "b.log\r", "**", "a/**/"]
    chance = random.Random(6)
    for _ in range(150):
        for folder in ("", "a/"):
            rules = [chance.choice(["", "", "!"]) + each for each in chance.sample(patterns, 3)]
            write(tmp_path, {f"{folder}.gitignore": "\n".join(rules) + "\n"})
        listed = subprocess.check_output(
            ["git", "-C", tmp_path, "ls-files", "-oz", "--exclude-standard"], text=True
        )
        assert readable(Repository(tmp_path)) == set(listed.split("\0")[:-1])


def test_key_files_are_told_from_code_about_keys():
    keys = ".env .ENV.local prod.env id_rsa a.PEM a.key credentials aws_credentials.json secrets.yaml .netrc"
    assert [name for name in keys.split() if not is_key_name(name, False)] == []
    code = ".env.example keys.py secrets.py credentials.go environment.yml monkey.txt tokenizer.json"
    assert [name for name in code.split() if is_key_name(name, False)] == []
    assert holds_a_key(rb'{"private_key": "-----BEGIN PRIVATE KEY-----\nMIIE"}')
    assert holds_a_key(b'"-----BEGIN RSA PRIVATE KEY-----" +\n"' + b"A" * 64)
    assert not holds_a_key(b'if text.startswith("-----BEGIN PRIVATE KEY-----"):')


@pytest.mark.parametrize("saved", [b"\xef\xbb\xbfa\r\n\x0cb\r\n", b"a\r\x0cb", b"a\n\x0cb\n"])
def test_lines_are_the_same_however_a_file_was_saved(saved):
    assert Source("f.py", saved).lines == ["a", "\x0cb"]


def test_search_gives_the_nearest_first_and_nothing_withheld(repo):
    hits = search(Repository(repo), "synthetic", near="apps/shared/").hits
    assert [(hit.path, hit.line) for hit in hits] == [
        ("apps/shared/tools.py", 1),
        ("apps/brain/Schema.py", 10),
    ]


def test_search_sees_edits_folds_accents_and_says_when_it_stops(repo, write):
    repository = Repository(repo)
    assert not search(repository, "ÉTÉ").hits
    write(repo, {"new.txt": "\ne\u0301te\u0301 夏天\n"})
    assert [hit.line for words in ("ÉTÉ", "夏天") for hit in search(repository, words).hits] == [2, 2]
    many = search(repository, "claim_task(")
    assert (len(many.hits), many.more) == (30, True)
