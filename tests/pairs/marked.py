from aficionados import Context


def marked(text):
    """Braces mark the span."""
    return Context(text.replace("{", "").replace("}", ""), text.index("{"), text.index("}") - 1)


def scores(model, sentence, events):
    """`sentence` has _ where each event goes."""
    target = marked(sentence.replace("to _ ", "").replace("_ ", ""))
    candidates = [marked(sentence.replace("_", event)) for event in events]
    return list(model.score_pairs([target] * len(events), candidates))
