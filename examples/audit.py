"""Check a data set of referring expressions, and write a page of those that look ambiguous or wrong.

usage: audit.py CASES REPORT    (cases.csv has one of each kind)
"""

import sys

import whichone

evaluation = whichone.evaluate(sys.argv[1], report=sys.argv[2])
meant_to_find = evaluation.confusion["found"]
print(evaluation)
print(f"Of {sum(meant_to_find.values())} expressions with a referent, {meant_to_find['ambiguous']} could mean several.")
print(f"The pictures are in {sys.argv[2]}.")
