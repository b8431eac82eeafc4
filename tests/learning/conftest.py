import pytest

from illocute import KnowledgeBase


@pytest.fixture
def open_kb(tmp_path):
    """Opens a knowledge base on a theory given as text, and closes it afterwards."""
    opened = []

    def open_kb(theory="", *sources, suffix=".pl", **options):
        path = tmp_path / f"theory{len(opened)}{suffix}"
        path.write_text(theory, encoding="utf-8")
        opened.append(KnowledgeBase(path, *sources, **options))
        return opened[-1]

    yield open_kb
    for kb in opened:
        kb.close()
