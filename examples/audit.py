"""Check a data set of referring expressions: list the cases that look wrong, and write a page to review them in.

usage: audit.py CASES REPORT    (cases.csv has two faults)
"""

import json
import sys
from pathlib import Path

import whichone

cases, report = Path(sys.argv[1]), Path(sys.argv[2])
rows = report.with_suffix(".jsonl")
print(whichone.evaluate(cases, out=rows, report=report))
for row in map(json.loads, rows.read_text().splitlines()):
    if row["suspicion"] >= 0.3:
        print(f'Case {row["id"]}, "{row["phrase"]}": {row["reason"]}.')
print(f"Review them in {report}.")
