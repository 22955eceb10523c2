def sentence_text(source: str, start: int, end: int) -> str:
    return " ".join(source[start:end].replace("_", "").split())
