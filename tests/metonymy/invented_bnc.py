"""Invented text in the BNC's format."""

import io
import re
import zipfile

STORY = [
    "She finished the whisky.",
    "The porter drank the whisky slowly.",
    "They drank some whisky after supper.",
    "He tossed back the whisky.",
    "The cook spilled the whisky.",
    "The whisky was old.",
    "We enjoyed the concert.",
    "They listened to the concert in silence.",
    "Everyone loved the concert.",
    "He began the letter.",
    "She wrote a letter to her aunt.",
    "He started the letter twice.",
    "They finished the trellis.",
    '"How about you?" began the old man.',
    "The trial began the next day.",
    "She finished reading the note.",
]
LEMMAS = {"finished": "finish", "began": "begin", "enjoyed": "enjoy"}


def document(body):
    return (
        '<bncDoc xml:id="HWX"><teiHeader><idno type="bnc">HWX</idno></teiHeader>'
        f'<wtext type="FICTION"><div level="1"><p>{body}</p></div></wtext></bncDoc>'
    )


def plain_text(sentences, numbers=None):
    def token(found):
        if not found[1][0].isalnum():
            return f'<c c5="PUN">{found[0]}</c>'
        return f'<w c5="NN1" hw="{LEMMAS.get(found[1], found[1].lower())}">{found[0]}</w>'

    bodies = [re.sub(r"(\w+|\S) ?", token, sentence) for sentence in sentences]
    numbered = zip(numbers or range(1, len(bodies) + 1), bodies, strict=True)
    return document("\n".join(f'<s n="{number}">{body}</s>' for number, body in numbered))


def write_folder(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
