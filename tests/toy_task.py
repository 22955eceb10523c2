"""A whole task: is a word nearer to its synonym than to another word?"""

from aficionados import Context
from aficionados.benchmark.scoring import pooled_mean
from aficionados.benchmark.task import Data, Item, Measure, Outcome, Task, Trial
from aficionados.dataset.tables import read_table


class Answer(Item):
    kind = "answer"
    outcomes = ("credit",)

    word: str
    credit: float

    @property
    def name(self):
        return self.word


def trials(request):
    rows = read_table(request.folder, "words", request.split).to_pylist()
    shown = [[Context(text, 0, len(text)) for text in row.values()] for row in rows]

    def judge(scorer):
        right = scorer.pairs([(word, synonym) for word, synonym, _ in shown])
        wrong = scorer.pairs([(word, other) for word, _, other in shown])
        credits = (right > wrong) + (right == wrong) / 2
        return Outcome(
            [Answer(word=r["word"], credit=c) for r, c in zip(rows, credits, strict=True)]
        )

    yield Trial([[[context] for each in shown for context in each]], rows, judge)


def compute_metrics(items):
    accuracy = pooled_mean([item.credit for item in items], [item.word for item in items])
    return {"accuracy": accuracy, "chance_accuracy": 0.5, "items": len(items)}


SYNONYMS = Task(
    name="metonymy-synonyms",
    title="Synonyms",
    about="Is a word nearer to its synonym than to another word?",
    citation="invented words",
    data=Data("synonyms", "1"),
    item=Answer,
    trials=trials,
    metrics=compute_metrics,
    columns=(Measure("accuracy", "Accuracy"),),
    cluster="word",
)
