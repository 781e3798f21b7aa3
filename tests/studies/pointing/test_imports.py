import subprocess
import sys

IMPORTING = """
import importlib, pkgutil, sys
from whichone.studies import pointing
for module in pkgutil.iter_modules(pointing.__path__, f"{pointing.__name__}."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


def test_the_study_imports_no_torch():
    done = subprocess.run([sys.executable, "-c", IMPORTING], capture_output=True, text=True, check=True)
    imported = set(done.stdout.split())
    assert "whichone.studies.pointing.encoders" in imported and not imported & {"timm", "torch", "transformers"}
