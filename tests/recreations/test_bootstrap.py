"""What the first command says where nothing can be installed."""

import pytest

from recreations import bootstrap


@pytest.mark.parametrize(
    ("python", "build", "macos", "words"),
    [
        ((3, 10), "linux-x86_64", "", "3.11 to 3.14; this is 3.10"),
        ((3, 15), "win-amd64", "", "3.11 to 3.14; this is 3.15"),
        ((3, 14), "macosx-x86_64", "15.1", "Intel Mac"),
        ((3, 12), "macosx-arm64", "12.7.6", "macOS 13"),
        ((3, 12), "win-arm64", "", "x64"),
        ((3, 12), "win32", "", "64-bit"),
        ((3, 12), "linux-armv7l", "", "64-bit"),
        ((3, 12), "musl-x86_64", "", "glibc"),
    ],
)
def test_a_platform_that_cannot_work_is_told_why(python, build, macos, words):
    [line] = bootstrap.obstacle(python, build, macos).splitlines()
    assert words in line


@pytest.mark.parametrize("macos", ["13.0", "26.1", "10.16"])
def test_a_mac_that_can_work_is_let_through(macos):
    assert bootstrap.obstacle((3, 13), "macosx-x86_64", macos) == ""


def test_other_platforms_requirements_do_not_start_an_installation():
    assert [r for r in bootstrap._direct_requirements(False) if not bootstrap.is_installed(r)] == []
