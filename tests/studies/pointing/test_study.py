import csv
from dataclasses import replace

import pytest
from scenery import objects_folder

from whichone.studies.pointing.settings import SETTINGS

pytestmark = pytest.mark.models

NAMES = {"camera": "camera", "chair": "chair", "<b>cup": "cup"}


def test_five_pictures_a_name_are_enough(data, tmp_path, run, caplog):
    objects = objects_folder(data, tmp_path / "objects", NAMES, 5)
    (objects / "notes.txt").write_text("stray")
    (objects / "chair" / "broken.jpg").write_text("not pixels")
    status, out, _ = run("study", "pointing", objects, "--out", tmp_path, "--seeds", 1, "--sequences", 400, "--overlap")
    assert status == 0 and "Object+Attribute was skipped" in out and "broken.jpg" in caplog.text

    with (tmp_path / "results.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert ",".join(rows[0]).startswith("experiment,model,condition,objects,seed,total,pointing,missing,multiple")
    assert {row["condition"] for row in rows} == {"standard", "overlap", "determiners"}
    assert {row["objects"] for row in rows} == {"2-5", "10", "20"}
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;b&gt;cup" in report and "<b>cup" not in report and "://" not in report
    assert report.count("<table") == report.count("<caption>") > 0


def test_the_papers_setting_runs_on_the_users_own_vectors(data, tmp_path, run, write, monkeypatch):
    monkeypatch.setitem(SETTINGS, "paper", replace(SETTINGS["paper"], epochs=2, tabula_rasa_epochs=3))  # of 14 and 36
    objects = objects_folder(data, tmp_path / "objects", {"camera": "camera", "cup": "cup"}, 5)
    lines = [f"{path.parent.name}/{path.name} {len(path.parent.name)} 4 1" for path in objects.glob("*/*")]
    own = "--word-vectors", write("w.txt", "camera 1 0\ncup 0 1"), "--picture-vectors", write("p.txt", "\n".join(lines))
    options = "--seeds", 1, "--sequences", 200, "--setting", "paper"
    assert run("study", "pointing", objects, "--out", tmp_path, *options, *own)[0] == 0
    with (tmp_path / "results.csv").open() as file:
        first = {row["model"]: row for row in reversed(list(csv.DictReader(file)))}
    assert (first["PoP"]["epochs"], first["TRPoP"]["epochs"], first["Counting"]["total"]) == ("2", "3", "100.0")


@pytest.mark.parametrize(
    ("pictures", "verbs", "message"),
    [(4, "", "at least 5 readable pictures"), (5, "chair,need,1", "too few verbs")],
)
def test_too_little_material_gets_a_message_that_says_what_is_needed(
    pictures, verbs, message, data, tmp_path, run, write
):
    objects = objects_folder(data, tmp_path / "objects", NAMES, pictures)
    tables = (
        "--verbs",
        write("v.csv", f"noun,verb,count\n{verbs}"),
        "--concreteness",
        write("c.csv", "Word,Conc.M\nneed,2"),
    )
    status, _, errors = run("study", "pointing", objects, "--out", tmp_path, *tables)
    assert status == 2 and message in errors
