import fcntl
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scenery import DESK

import whichone
from whichone.batch.cluster import local_cluster
from whichone.batch.journal import open_journal
from whichone.batch.requests import Requests

SAMPLES = Path(__file__).parents[1] / "samples"
PHRASES = ("the cup", "the red cup", "the dog", "the cup left of the laptop")


def requests_in(folder, scenes):
    rows = []
    for number in range(scenes):
        shutil.copy(DESK, folder / f"{number}.json")
        rows += [f"{number}.json,{phrase}" for phrase in PHRASES]
    (folder / "requests.csv").write_text("\n".join(["image,phrase", *rows]))
    return folder / "requests.csv"


def lines(path):
    return sorted(path.read_text().splitlines())


def command(requests, out):
    return [sys.executable, "-m", "whichone", "batch", requests, "--out", out]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Requests, and their answers from one undisturbed run."""
    requests = requests_in(folder := tmp_path_factory.mktemp("batch"), 300)
    whichone.run_batch(requests, folder / "whole.jsonl")
    return requests, folder / "whole.jsonl"


@settings(max_examples=25)
@given(share=st.floats(0, 1))
def test_answers_cut_off_at_any_byte_are_completed(share, tmp_path_factory):
    requests = requests_in(folder := tmp_path_factory.mktemp("cut"), 2)
    whichone.run_batch(requests, out := folder / "out.jsonl")
    before, content = lines(out), out.read_bytes()
    out.write_bytes(content[: int(share * len(content))])
    assert (whichone.run_batch(requests, out).found, lines(out)) == (4, before)


def test_a_killed_batch_goes_on(whole, tmp_path):
    requests, out = whole[0], tmp_path / "out.jsonl"
    with subprocess.Popen(command(requests, out)) as process:
        while process.poll() is None and not (out.exists() and out.stat().st_size):
            time.sleep(0.005)
        process.kill()
    assert 0 < len(lines(out)) < 1200
    whichone.run_batch(requests, out)
    assert lines(out) == lines(whole[1])


def test_a_batch_that_runs_out_of_room_says_so_and_goes_on(whole, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    requests, out = whole[0], tmp_path / "out.jsonl"
    done = subprocess.run(command(requests, out), preexec_fn=small_disk, capture_output=True, text=True)
    assert done.returncode == 2 and "run the batch again" in done.stderr and out.stat().st_size == 10_000
    whichone.run_batch(requests, out)
    assert lines(out) == lines(whole[1])


def test_a_full_temporary_folder_is_one_message(write, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    requests = write("requests.csv", "image,phrase\n" + f"{'a' * 200}.json,the cup\n" * 10_000)  # past SQLite's cache
    done = subprocess.run(command(requests, tmp_path / "out"), preexec_fn=small_disk, capture_output=True, text=True)
    (message,) = done.stderr.splitlines()
    assert done.returncode == 2 and "temporary folder" in message and "TMPDIR" in message


def test_a_batch_that_opened_the_lock_as_the_last_one_ended_still_shuts_out_the_next(tmp_path):
    requests, out = requests_in(tmp_path, 1), tmp_path / "out.jsonl"
    (tmp_path / "link.jsonl").symlink_to(out)
    with closing(Requests(requests)) as rows, open_journal(out, {}, rows, lambda *_: None):
        lock = (tmp_path / ".out.jsonl.lock").open("rb")
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for name in ("out.jsonl", "link.jsonl"):
            with pytest.raises(whichone.InputError, match="another batch"):
                whichone.run_batch(requests, tmp_path / name)


def test_a_row_that_failed_is_tried_again(tmp_path):
    requests, out = requests_in(tmp_path, 2), tmp_path / "out.jsonl"
    (tmp_path / "0.json").unlink()
    assert whichone.run_batch(requests, out).failed == 4
    shutil.copy(DESK, tmp_path / "0.json")
    assert (whichone.run_batch(requests, out).failed, len(lines(out))) == (0, 8)


def test_the_output_of_other_requests_or_settings_is_left_alone(write, tmp_path):
    requests, out = requests_in(tmp_path, 2), tmp_path / "out.jsonl"
    whichone.run_batch(requests, out)
    before = out.read_text()
    with pytest.raises(whichone.InputError, match="another setting of caution"):
        whichone.run_batch(requests, out, agent=whichone.Agent(caution=0.9))
    with pytest.raises(whichone.InputError, match="other requests"):
        whichone.run_batch(requests_in(tmp_path, 1), out)
    with pytest.raises(whichone.InputError, match=r"has no notes\.txt\.settings\.json"):
        whichone.run_batch(requests, write("notes.txt", "mine"))
    assert (out.read_text(), (tmp_path / "notes.txt").read_text()) == (before, "mine")


@pytest.mark.parametrize("sample", ["answers-v1", "answers-v2", "answers-v3"])
def test_answers_of_every_version_are_resumed(sample, tmp_path):
    folder = shutil.copytree(SAMPLES / sample, tmp_path / "batch")
    shutil.copy(DESK, folder)
    whichone.run_batch(folder / "requests.csv", folder / "answers.jsonl")
    assert outcomes(folder / "answers.jsonl") == ["found", "missing"]


def test_a_batch_goes_on_only_with_the_same_actions_in_any_order(tmp_path):
    requests, out = requests_in(tmp_path, 1), tmp_path / "out.jsonl"
    for actions in (["take", "go"], ["go", "take"]):
        whichone.run_batch(requests, out, agent=whichone.Agent(actions=actions))
    for actions in (None, ["take"]):
        with pytest.raises(whichone.InputError, match="another setting of actions"):
            whichone.run_batch(requests, out, agent=whichone.Agent(actions=actions))


def test_a_caution_of_zero_is_another_setting_than_none(tmp_path):
    requests, out = requests_in(tmp_path, 1), tmp_path / "out.jsonl"
    whichone.run_batch(requests, out, agent=whichone.Agent(caution=0))
    with pytest.raises(whichone.InputError, match="another setting of caution"):
        whichone.run_batch(requests, out)


def outcomes(path):
    return [line.get("outcome") for line in sorted(map(json.loads, lines(path)), key=lambda line: line["id"])]


def scene_with(label, **more):
    return {"entities": [{"id": "a", "label": label, "xyxy": [0, 0, 9, 9]}], **more}


@pytest.fixture
def asked(monkeypatch):
    """The phrases that are really answered."""
    phrases, point = [], whichone.Agent.point
    monkeypatch.setattr(whichone.Agent, "point", lambda *arguments: phrases.append(arguments[2]) or point(*arguments))
    return phrases


def test_the_same_rows_about_other_scenes_get_their_own_answers(write, tmp_path):
    for day, label, outcome in (("monday", "cup", "found"), ("tuesday", "dog", "missing")):
        write(f"{day}/s.json", scene_with(label))
        whichone.run_batch(write(f"{day}/requests.csv", "image,phrase\ns.json,the cup"), tmp_path / "out.jsonl")
        assert outcomes(tmp_path / "out.jsonl") == [outcome]


def test_only_rows_that_have_changed_are_answered_again(asked, write, tmp_path):
    for name in "abcd":
        write(f"{name}.json", scene_with("cup", **({"image": "c.png"} if name == "c" else {})))
    Image.new("RGB", (20, 20)).save(tmp_path / "c.png")
    rows = "image,phrase\na.json,the cup\nb.json,a cup\nc.json,any cup\nd.json,"
    whichone.run_batch(write("requests.csv", rows + "one cup"), tmp_path / "out.jsonl")
    asked.clear()
    write("a.json", scene_with("cup"))
    write("b.json", scene_with("dog"))
    Image.new("RGB", (20, 20), "red").save(tmp_path / "c.png")
    whichone.run_batch(write("requests.csv", rows + "the dog\nd.json,that cup"), tmp_path / "out.jsonl")
    assert asked == ["a cup", "any cup", "the dog", "that cup"]
    assert outcomes(tmp_path / "out.jsonl") == ["found", "missing", "found", "missing", "found"]


@pytest.mark.parametrize(
    ("file", "content"), [("labels/val/a.txt", "1 .5 .5 .2 .2"), ("data.yaml", "names: [dog, cup]")]
)
def test_a_row_whose_boxes_have_changed_is_answered_again(file, content, asked, write, tmp_path):
    write("labels/val/a.txt", "0 .5 .5 .2 .2")
    write("data.yaml", "names: [cup, dog]")
    Image.new("RGB", (20, 20)).save(write("images/val/a.png", ""))
    requests, out = write("requests.csv", "image,phrase\nimages/val/a.png,the cup"), tmp_path / "out.jsonl"
    assert [whichone.run_batch(requests, out, boxes=tmp_path / "labels").found for _ in range(2)] == [1, 1]
    write(file, content)
    assert (whichone.run_batch(requests, out, boxes=tmp_path / "labels").missing, len(asked)) == (1, 2)


def test_a_row_whose_scene_has_gone_loses_its_answer(tmp_path):
    requests, out = requests_in(tmp_path, 2), tmp_path / "out.jsonl"
    whichone.run_batch(requests, out)
    (tmp_path / "0.json").unlink()
    assert (whichone.run_batch(requests, out).failed, len(lines(out))) == (4, 8)


def test_answers_of_other_weights_are_not_mixed_in(asked, monkeypatch, tmp_path):
    requests, out = requests_in(tmp_path, 1), tmp_path / "out.jsonl"
    whichone.run_batch(requests, out, agent=whichone.Agent())
    monkeypatch.setattr("whichone.agent.resources.shipped_weights_digest", lambda: "other")
    whichone.run_batch(requests, out, agent=whichone.Agent())
    assert (len(asked), len(lines(out))) == (8, 4)


def test_two_workers_give_one_machines_answers_although_one_is_killed(whole, tmp_path):
    out = tmp_path / "out.jsonl"
    with local_cluster(workers=2) as cluster:
        nannies = list(cluster.workers.values())
        addresses = [
            cluster.scheduler_address,
            *(a for nanny in nannies for a in (nanny.address, nanny.worker_address)),
        ]
        assert all(address.startswith("tcp://127.0.0.1:") for address in addresses)
        with subprocess.Popen([*command(whole[0], out), "--scheduler", cluster.scheduler_address]) as process:
            while process.poll() is None and not (out.exists() and out.stat().st_size > 50_000):
                time.sleep(0.005)
            subprocess.run(["kill", "-9", str(nannies[0].pid)], check=True)
            assert len(lines(out)) < 1200
    assert (process.returncode, lines(out)) == (0, lines(whole[1]))


def test_a_scheduler_that_goes_between_two_results_is_one_message(whole, tmp_path):
    out = tmp_path / "out.jsonl"
    with local_cluster(workers=1) as cluster:
        arguments = [*command(whole[0], out), "--scheduler", cluster.scheduler_address]
        process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        while process.poll() is None and not (out.exists() and out.stat().st_size):
            time.sleep(0.005)
        cluster.sync(cluster.scheduler.close)
    errors = process.communicate(timeout=120)[1]
    assert (process.returncode, errors) == (2, "whichone: the cluster has gone; run the batch again to go on\n")
    whichone.run_batch(whole[0], out)
    assert lines(out) == lines(whole[1])


def test_local_workers_are_counted_from_the_cores_that_the_process_may_use(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr("whichone.batch.cluster.CORES_A_WORKER", 1)
    monkeypatch.setattr("whichone.batch.cluster.LocalCluster", lambda n_workers, **_: n_workers)
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert local_cluster() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_local_cluster_listens_on_loopback_alone():
    import psutil

    with local_cluster(workers=1):
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        listening = {c.laddr.ip for process in processes for c in process.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


@pytest.mark.models
def test_a_local_cluster_answers_about_photos(coffee, write, tmp_path):
    requests = write("requests.csv", f"image,phrase\n{coffee.photo.path},the red cup")
    assert whichone.run_batch(requests, tmp_path / "out.jsonl", scheduler="local").found == 1
