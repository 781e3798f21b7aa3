"""Debian's Weka, as the reference for our C4.5."""

import io
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
from scipy.io import arff

JAR = Path("/usr/share/java/weka.jar")
EXAMPLES = Path("/usr/share/doc/weka/examples")


def is_installed():
    return JAR.exists() and shutil.which("java") is not None


def j48(train, test):
    """The number of the class that J48 predicts for each row of the test file."""
    command = ["java", "-cp", JAR, "weka.classifiers.trees.J48", "-t", train, "-T", test, "-p", "0"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return np.array(re.findall(r"^\s*\d+\s+\d+:\S+\s+(\d+):", printed, re.MULTILINE), dtype=int) - 1


def load(path):
    """An ARFF file as numbers, and which of its columns are categories. The class is the last column."""
    rows, about = arff.loadarff(io.StringIO(re.sub(r", +", ",", path.read_text())))
    columns = []
    for name in about.names():
        places = {value.strip("'"): place for place, value in enumerate(about[name][1] or ())}
        columns.append([places.get(cell.decode().strip("'"), np.nan) for cell in rows[name]] if places else rows[name])
    return np.array(columns, dtype=float).T, [kind == "nominal" for kind in about.types()]
