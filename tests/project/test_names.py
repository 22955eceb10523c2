import re
from collections import Counter

from code_dependencies import SOURCE


def test_no_two_classes_share_a_name():
    code = "\n".join(path.read_text() for path in SOURCE.rglob("*.py"))
    counts = Counter(re.findall(r"^class ([A-Z]\w*)", code, re.MULTILINE))
    assert len(counts) > 50
    assert [name for name, count in counts.items() if count > 1] == []
