import csv
import re

from tests.support import ROOT


def words(text):
    without_labels = re.sub(r"\](\(.*?\)|\{.*?\})", "", text.casefold())
    return tuple(re.findall(r"[a-z']+", without_labels))


def sentences(name):
    with (ROOT / "benchmarks" / "spoken" / name).open(encoding="utf-8") as file:
        return {words(row["text"]) for row in csv.DictReader(file, delimiter="\t")}


def test_the_measured_questions_were_neither_trained_nor_tuned_on():
    files = (ROOT / "data" / "nlu").rglob("*.yml")
    trained = {words(line) for file in files for line in file.read_text("utf-8").splitlines()}
    assert words("Why did you do that?") in trained
    measured = sentences("questions.tsv")
    assert len(measured) >= 60
    assert measured & (trained | sentences("development.tsv")) == set()
