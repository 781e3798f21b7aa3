import pytest

from whichone import InputError
from whichone.formats.cases import read_case_file

NR3D = """assignmentid,stimulus_id,utterance,correct_guess,scan_id,instance_type,target_id,tokens
9,scene0011_00-chair-2-0-4,"The chair, by the door",True,scene0011_00,chair,0,"['the', 'chair']"
"""


def only(path, **options):
    [case] = read_case_file(path, **options).cases
    return case


def test_referit3d_loads_as_it_is(write):
    scene = write("scans/scene0011_00.json", {})
    case = only(write("nr3d.csv", NR3D), scenes=scene.parent)
    assert (case.image, case.phrase, case.outcome, case.referents) == (scene, "The chair, by the door", "found", ("0",))


def test_a_mapping_outranks_our_own_names(write):
    path = write("c.csv", "Pic;Phrase;My Text;BBox\na.jpg;no;the cup;10 20 30 40")
    case = only(path, columns={"image": "Pic", "Phrase": "My Text", "xywh": "BBox"})
    assert (case.image.name, case.phrase, case.boxes) == ("a.jpg", "the cup", ((10, 20, 40, 60),))


def test_a_published_name_beside_ours_is_the_users_own_column(write):
    case = only(write("c.csv", "image,scan_id,command,description,object_id,ready\na,b,take it,a note,7,no"))
    assert (case.image.name, case.phrase, case.referents) == ("a", "take it", ())


def test_an_image_id_is_cocos_before_it_is_a_files_name(write):
    named, _ = write("000000000007.jpg", ""), write("b.jpg", "")
    cases = write("c.csv", "image_id,sent,ann_id\n7,the cup,901")
    coco = write("coco.json", {"images": [{"id": 7, "file_name": "b.jpg"}], "categories": [], "annotations": []})
    assert only(cases).image == named and only(cases, coco=coco).image.name == "b.jpg"


@pytest.mark.parametrize(
    ("name", "text", "columns", "cause"),
    [
        ("c.csv", NR3D, {"phrase": "Text"}, r'c\.csv: no column "text" \(found: assignmentid'),
        ("c.csv", NR3D, {"frase": "utterance"}, "must be one of id, image, phrase"),
        ("c.jsonl", '{"image": "a", "phrase": "b", "referent": "c"}', {"kind": "type"}, 'no row has "type"'),
        ("c.jsonl", '{"image": "a", "phrase": "b", "bbox": [1, 2, 3, 4]}', {}, 'line 1: no "outcome", "referent"'),
        ("c.csv", "image,phrase,bbox\na,b,1 2 3 4", {}, "xywh=bbox"),
        ("c.parquet", "PAR1\x15\x00", {}, "not text or an xlsx workbook"),
        ("c.csv", "image,utterance,description,ann_id\na,x,y,1\na,,y,1", {}, 'row 3: no "phrase"'),
    ],
)
def test_what_cannot_be_told_is_refused(write, name, text, columns, cause):
    with pytest.raises(InputError, match=cause):
        read_case_file(write(name, text), columns=columns)


def targets(path):
    return [(case.outcome, case.referents) for case in read_case_file(path).cases]


def test_a_list_of_targets_outranks_the_number_of_the_annotation(write):
    rows = [{"scene_id": "a", "description": "the cups", "ann_id": 0, "object_ids": ids} for ids in ([3, 4], [])]
    assert targets(write("multi3drefer.json", rows)) == [("found", ("3", "4")), ("missing", ())]


def test_ids_may_be_written_as_pandas_does(write):
    floats = write("floats.csv", "image,phrase,outcome,referent\na,the cup,found,2.0\na,the fork,missing,")
    assert targets(floats) == [("found", ("2",)), ("missing", ())]
    lists = write("lists.csv", "image,phrase,referent\na,the cups,\"['c1', 'c2']\"\na,the handle,2.0")
    assert targets(lists) == [("found", ("c1", "c2")), ("found", ("2.0",))]


def test_the_image_ids_of_results_are_those_of_their_instances_file(write):
    cases = write("c.csv", "image_id,sent,xywh\n7,the cup,1 2 3 4")
    instances = write("instances.json", {"images": [{"id": 7, "file_name": "b.jpg"}]})
    assert only(cases, coco=write("results.json", []), labels=instances).image.name == "b.jpg"


def test_a_cell_between_tabs_may_open_with_a_quotation(write):
    path = write("c.tsv", 'image\tphrase\treferent\na\t"red" cup\tc1\na\t"a ""big""\n""red"" cup"\tc1')
    assert [case.phrase for case in read_case_file(path).cases] == ['"red" cup', 'a "big"\n"red" cup']
