"""The annotator, which finds a book's characters, other people's names and common nouns.

One set of rules serves every language, with the word lists of `core.language`. `marking` runs the
steps, in this order:

1. `tagging` gives each word its part of speech.
2. `names` and `spans` find the spans that may be names, and `evidence` counts how each is used.
3. `people` says which names are persons'.
4. `cast` groups the names of one character. It asks `links`, `marriages`, `relatives` and
   `narrator` about names that the words alone cannot join or part, and `sharing` divides a name
   that several people bear.
5. `corrections` and `recasting` apply a dataset's or a user's corrections.
6. `page` finds the same characters in a page about the book.
7. `leaks` hides what is left of the cast's names, and `nouns` marks the common nouns.
"""

from aficionados.annotate.batch import annotate_works
from aficionados.annotate.marking import Book, annotate_work

__all__ = ["Book", "annotate_work", "annotate_works"]
