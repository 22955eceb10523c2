import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aficionados import AficionadosError
from aficionados.plumbing.sheets import read_sheet


def read(path, text):
    path.write_bytes(text.encode())
    return [row for _, row in read_sheet(path, ["work_id", "title"])]


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.text('aé ,;|\t"\n=').map(str.strip)), st.sampled_from("\t,;|"))
def test_what_a_spreadsheet_saves_reads_back(tmp_path_factory, titles, separator):
    saved = io.StringIO()
    rows = [["My books"], [], ["Work ID", "TITLE"], ["", ""], *enumerate(titles)]
    csv.writer(saved, delimiter=separator).writerows(rows)
    assert read(tmp_path_factory.getbasetemp() / "sheet.csv", "\ufeff" + saved.getvalue()) == [
        {"work_id": str(n), "title": title} for n, title in enumerate(titles)
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header row"),
        ("work_id,title,Title\n", "two columns named title"),
        ("work_id,title\n1,Tales, Again\n", "line 2 has more cells"),
        ('work_id,title\n1,"Tales\n2,More\n', "unexpected end of data"),
    ],
)
def test_an_ambiguous_sheet_is_refused(tmp_path, text, cause):
    with pytest.raises(AficionadosError, match=cause):
        read(tmp_path / "sheet.csv", text)
