import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient


def test_the_tour_runs(pytestconfig, tmp_path):
    notebook = nbformat.read(pytestconfig.rootpath / "python/examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert (tmp_path / "tour.lockstep").exists()


@pytest.mark.parametrize("page", ["python.md", "clusters.md"])
def test_the_manuals_examples_run(page, pytestconfig, tmp_path):
    blocks = re.findall(
        r"^```python\n(.*?)^```",
        (pytestconfig.rootpath / "docs" / page).read_text(),
        re.MULTILINE | re.DOTALL,
    )
    (tmp_path / "example.py").write_text("\n".join(blocks))
    assert subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, check=True, capture_output=True
    ).stdout
