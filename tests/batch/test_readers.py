import json
import shutil
from pathlib import Path

import pytest
from answering import serving, take
from distributed import LocalCluster

import whichone

ROOT = Path(__file__).parents[2]
TABLE = ROOT / "examples" / "table.json"
MEANINGS = {
    "nimm die rote Tasse": take("cup", "red"),
    "nimm die Tasse": take("cup"),
    "nimm den Rechner": take("laptop"),
}


def agent_of(server, model="small"):
    return whichone.Agent(reader=whichone.ServerReader(server.url, model))


def german(text, names):
    return MEANINGS[text]


def lines_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def requests(write):
    return write("requests.csv", "image,phrase\n" + "".join(f"{TABLE},{line}\n" for line in MEANINGS))


def test_an_outage_stops_a_batch_which_later_goes_on_from_there(requests, tmp_path):
    out = tmp_path / "answers.jsonl"
    with serving([*MEANINGS.items()][:2]) as server, pytest.raises(whichone.ReaderError, match=r"503.*again to go on"):
        whichone.run_batch(requests, out, agent=agent_of(server))
    assert [line["outcome"] for line in lines_in(out)] == ["found", "ambiguous"]
    with serving(MEANINGS) as server:
        assert whichone.run_batch(requests, out, agent=agent_of(server)).found == 2
        assert len(server.requests) == 1
        for other in (agent_of(server, "large"), whichone.Agent()):
            with pytest.raises(whichone.InputError, match="another setting of reader"):
                whichone.run_batch(requests, out, agent=other)


def test_a_row_that_gets_nonsense_fails_alone(requests, tmp_path):
    with serving(MEANINGS | {"nimm die Tasse": "Gern!"}) as server:
        summary = whichone.run_batch(requests, tmp_path / "answers.jsonl", agent=agent_of(server))
    assert (summary.found, summary.failed) == (2, 1)
    assert "no valid meaning" in lines_in(tmp_path / "answers.jsonl")[1]["error"]


def test_a_cluster_takes_a_server_and_reports_its_outage_but_takes_no_function(requests, tmp_path):
    out = tmp_path / "answers.jsonl"
    with pytest.raises(whichone.InputError, match="cannot be sent to a cluster"):
        whichone.run_batch(requests, out, agent=whichone.Agent(reader=german), scheduler="local")
    in_threads = {"n_workers": 1, "processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with (
        serving() as server,
        LocalCluster(**in_threads, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}) as cluster,
    ):
        with pytest.raises(whichone.ReaderError, match="overloaded"):
            whichone.run_batch(requests, out, agent=agent_of(server), scheduler=cluster.scheduler_address)
        server.meanings = MEANINGS
        assert whichone.run_batch(requests, out, agent=agent_of(server), scheduler=cluster.scheduler_address).found == 2


def test_an_audit_judges_the_cases_as_the_reader_reads_them(write, tmp_path):
    rows = [{"image": str(TABLE), "phrase": "nimm die rote Tasse", "referent": one} for one in ("c1", "c2")]
    cases, out = write("cases.jsonl", "\n".join(map(json.dumps, rows))), tmp_path / "audit.jsonl"
    whichone.evaluate(cases, agent=whichone.Agent(reader=german), out=out)
    sound, wrong = lines_in(out)
    assert sound["right"] and not wrong["right"] and wrong["suspicion"] > 0.5


def test_a_calibration_holds_only_for_its_reader(write, tmp_path):
    rows = []
    for number in range(16):
        laptop = {"id": "l", "label": "laptop", "xyxy": [40 * number, 0, 50 * number + 30, 20 + 9 * number]}
        others = [{"id": f"b{at}", "label": "book", "xyxy": [30 * at, 300, 30 * at + 20, 320]} for at in range(number)]
        scene = write(f"{number}.json", {"entities": [laptop, *others]})
        rows.append({"image": str(scene), "phrase": "nimm den Rechner", "referent": "l"})
    cases, folder = write("cases.jsonl", "\n".join(map(json.dumps, rows))), tmp_path / "calibration"
    promise = whichone.calibrate(cases, folder, risk=0.4, agent=whichone.Agent(reader=german))
    assert promise.pointed == promise.tested
    assert whichone.Agent(reader=german, calibration=folder).point(scene, "nimm den Rechner").outcome == "found"
    with pytest.raises(whichone.InputError, match="made for the reader german, but the built-in reader is in use"):
        whichone.Agent(calibration=folder)


@pytest.mark.parametrize("sample", ["calibration-v1", "calibration-v2"])
def test_a_calibration_that_names_no_reader_had_the_built_in_one(sample, tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "samples" / sample, tmp_path / sample)
    whichone.Agent(calibration=folder)
    with pytest.raises(whichone.InputError, match="made for the built-in reader, but the reader german is in use"):
        whichone.Agent(calibration=folder, reader=german)
