import csv
import io
import random

import pytest

from aficionados.plumbing.escaping import as_cell, as_markdown


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" -a", "' -a"),
        ("so;=A1", "so;'=A1"),
        ("so\n＠b", "so\n'＠b"),
        ("\tso", "'\tso"),
        ("b-c; d = e", "b-c; d = e"),
    ],
)
def test_an_apostrophe_stands_where_a_formula_could_start(text, cell):
    assert as_cell(text) == cell


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_the_reader_expects(separator):
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices('=+-@,;\t\n" a', k=rng.randrange(9)))
        csv.writer(file := io.StringIO()).writerow(["first", as_cell(text), "last"])
        read = csv.reader(io.StringIO(file.getvalue()), delimiter=separator)
        assert not [c for row in read for c in row if c.lstrip(" ").startswith(tuple("=+-@"))], text
        assert as_cell(text).replace("'", "") == text


def test_markdown_gets_no_tag_link_cell_or_line_from_text():
    assert as_markdown("<b>|[a](https://b)\n# c") == r"\<b\>\|\[a\](https\://b) \# c"
