"""A model that counts each letter of a context."""


def embed(contexts):
    return [[c.text.count(letter) for letter in "abcdefghijklmnopqrstuvwxyz"] for c in contexts]
