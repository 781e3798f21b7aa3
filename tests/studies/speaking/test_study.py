import csv
from dataclasses import replace

import numpy as np
import pytest
import weka
from talking import aligned_corpus, dialogue

import whichone
from whichone.c45 import C45
from whichone.core.dialogue import Corpus, pattern_name
from whichone.speaker.references import References
from whichone.studies.speaking.scoring import chi_square, dice, error_kinds
from whichone.studies.speaking.splits import paper_split


def accuracies(study, split="dialogue"):
    return {(row["strategy"], row["model"]): row["accuracy"] for row in study.results if row["split"] == split}


@pytest.fixture(scope="module")
def small_study(tmp_path_factory):
    """Of four dialogues, whose corpus has markup wherever it may have text."""
    hostile, out = "<script>'x',\n{y}</script>", tmp_path_factory.mktemp("study")
    talks = [replace(talk, ink=hostile * (n % 2) + "z") for n, talk in enumerate(aligned_corpus(4).dialogues)]
    corpus = Corpus(talks, [hostile], hostile)
    return corpus, whichone.study_speaking(corpus, out), out


def test_people_who_keep_their_pacts_are_found_to_align(tmp_path):
    study = whichone.study_speaking(aligned_corpus(), tmp_path)
    scores = accuracies(study)
    assert scores["CombinedPattern", "Alignment"] > 70 > scores["CombinedPattern", "TradREG"]
    assert scores["ours", "ReuseOrRecompute"] > 85
    assert "Holds: Alignment features predict better" in study.summary
    rows = list(csv.DictReader((tmp_path / "results.csv").open()))
    assert len({(row["split"], row["strategy"], row["model"]) for row in rows}) == len(rows) == 2 * 24
    assert {"accuracy", "dice", "type", "colour", "other", "relation"} <= rows[0].keys()
    report = (tmp_path / "report.html").read_text()
    assert report.count("<table") == report.count("<caption>") > 0
    assert (
        all(f"Table {number}" in report for number in (1, 5, 6, 7)) and "http" not in report.split("<body>")[1][:2000]
    )


def test_the_predictions_belong_to_their_mentions_and_add_up_to_the_results(small_study):
    corpus, study, out = small_study
    said = {(talk.id, str(u.number)): u.mentions[0] for talk in corpus.dialogues for u in talk.utterances}
    for name in ("first-mention-predictions.csv", "predictions.csv"):
        rows = list(csv.DictReader((out / name).open()))
        mentions = [said[row["dialogue"], row["utterance"]] for row in rows]
        assert [(row["referent"], row["pattern"]) for row in rows] == [
            (mention.referents[0], pattern_name(mention.pattern)) for mention in mentions
        ]
    for result in study.results:
        column = f"{result['strategy']}_{result['model']}"
        hits = [row[column] == row["pattern"] for row in rows if row["split"] == result["split"]]
        assert (len(hits), 100 * np.mean(hits)) == (result["references"], pytest.approx(result["accuracy"], abs=0.01))
    assert {result["low"] for result in study.results} == {None}  # four dialogues support no interval


def test_a_corpus_without_visual_features_tests_no_conclusion(tmp_path):
    talks = [
        replace(talk, utterances=[replace(u, view=None, partner_view=None) for u in talk.utterances])
        for talk in aligned_corpus(6).dialogues
    ]
    summary = whichone.study_speaking(Corpus(talks), tmp_path).summary
    assert summary.count("Cannot be tested here") == 3 and "no visual features" in summary
    assert "It holds" not in (tmp_path / "report.html").read_text()


def test_models_that_equal_the_majority_baseline_test_no_conclusion(tmp_path):
    talks = [dialogue(*["A a:t b:t", "B c:t d:t"] * 4, id=f"d{number}") for number in range(3)]
    summary = whichone.study_speaking(Corpus(talks), tmp_path).summary
    assert summary.count("Cannot be tested here") == 3 and "majority baseline" in summary


def test_one_short_dialogue_runs_under_the_papers_split_alone(tmp_path):
    study = whichone.study_speaking(Corpus([dialogue(*["A a:t"] * 6, view=None)]), tmp_path)
    assert {row["split"] for row in study.results} == {"paper"}


def test_too_few_references_get_a_message(tmp_path):
    with pytest.raises(whichone.InputError, match="only 1 subsequent references"):
        whichone.study_speaking(Corpus([dialogue("A a:t", "B a:t")]), tmp_path)


def test_a_transcripts_text_stays_text(small_study):
    *_, out = small_study
    assert "<script" not in (out / "report.html").read_text()
    assert r"'<script>\'x\',\n{y}</script>z'" in (out / "train.arff").read_text()


def test_the_papers_split_is_stratified_and_folds_keep_dialogues_whole():
    _, later = References.of(aligned_corpus(30).dialogues).first_and_later()
    test = paper_split(later, seed=0)
    assert np.abs(np.bincount(later.said, test) - 0.3 * np.bincount(later.said)).max() < 1
    assert np.sum(later.folds(), axis=0).tolist() == [1] * len(later)
    assert not any(set(later.dialogues[fold]) & set(later.dialogues[~fold]) for fold in later.folds())


def test_the_measures_are_the_papers():
    chosen, said = np.array([3, 7, 1, 6, 4, 0]), np.full(6, 3)
    assert dice(chosen, said).round(2).tolist() == [1, 0.8, 0.67, 0.5, 0, 0]
    kinds = {name: np.flatnonzero(rows).tolist() for name, rows in error_kinds(chosen, said).items()}
    assert kinds == {"super": [1], "sub": [2], "inter": [3], "noover": [4, 5]}
    assert chi_square(2598, round(0.588 * 4947), 4947) == pytest.approx(80.5, abs=0.5)  # the paper's section 5


@pytest.mark.parametrize("name", ["pentoref", "sorts"])
def test_on_real_dialogues_ours_is_level_with_the_best_and_the_trees_are_wekas(name, published, j48, tmp_path):
    scores = accuracies(whichone.study_speaking(published(name), tmp_path))
    rivals = [score for (strategy, _), score in scores.items() if strategy not in ("ours", "reference")]
    assert scores["ours", "ReuseOrRecompute"] >= max(rivals)
    (train, nominal), (test, _) = weka.load(tmp_path / "train.arff"), weka.load(tmp_path / "test.arff")
    ours = C45(categorical=nominal[:-1]).fit(train[:, :-1], train[:, -1]).predict(test[:, :-1])
    assert (ours == j48(tmp_path / "train.arff", tmp_path / "test.arff")).mean() >= 0.98


def test_first_mentions_are_learned_on_tuna(published, tmp_path):
    scores = accuracies(whichone.study_speaking(published("tuna"), tmp_path))
    assert scores["ours", "FirstMention"] > scores["baseline", "MajorityClass"] + 10


def test_check_accounts_for_every_mention():
    check = whichone.check_corpus(Corpus([dialogue("A a:tc", "B a: ab:t", "A", "A a:c b:t :t")]))
    assert check.left_out == {"first reference": 1, "pronoun": 1, "plural": 1, "no referent": 1}
    assert (check.mentions, check.patterns, check.distances["most"]) == (6, {"colour": 1, "type": 1}, 2)
