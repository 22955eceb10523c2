"""The annotator: a book's characters, other names and common nouns, by rules and a tagger.

In order: `names` finds spans; `evidence` and `people` say which are persons'; `cast` groups a
character's aliases, and `sharing` divides a name that several bear; `links`, `marriages`,
`relatives` and `narrator` join or part what the words alone cannot; `page` carries the cast over
to a page about the book; and `leaks` hides what is left of the cast's names.
"""

from aficionados.annotate.batch import annotate_works
from aficionados.annotate.marking import Book, annotate_work

__all__ = ["Book", "annotate_work", "annotate_works"]
