"""Small cases by made-up writers."""

from ngramstudio import verify
from ngramstudio.reading import Document
from tests.authorship.writers import words

STRANGER = 50


def work(author, seed=0, length=400, group=None):
    text = words(author, length, seed, shared=2)
    return Document.from_text(f"a{author}/{seed}.txt", text, group=group or f"a{author}")


def works(authors, each=2, length=400):
    return [work(author, seed, length) for author in authors for seed in range(each)]


def asked(author, length=400):
    return Document.from_text(f"by-{author}.txt", work(author, 99, length).text)


KNOWN, BACKGROUND = works([0]), works(range(10, 22))


def ratio(text=None, known=KNOWN, background=BACKGROUND):
    return verify([text or asked(0)], known, background).ratio(0, "a0")
